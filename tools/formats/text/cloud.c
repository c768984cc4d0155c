#include "cloud.h"

#include <tools/formats/io/list.h>

static bool holds_unit_vectors(const struct column_triple *triple) {
    return triple->unit && 10 * triple->unit >= 9 * triple->present;
}

static bool holds_normals(const struct column_triple *triple) {
    return holds_unit_vectors(triple) && triple->is_no_colour;
}

static bool ends_in_normals(const cloud_survey *cloud) {
    /* The first three are positions, which may well lie on a unit sphere. */
    for (size_t i = 3; i + 6 <= cloud->columns; i++)
        if (holds_normals(&cloud->from[i]))
            return false;
    return holds_normals(&cloud->from[cloud->columns - 3]);
}

/* Pure red, green and blue have unit length. Any other colour has it only roughly, by chance. */
static bool is_no_colour(normal n) {
    return fminf(n.x, fminf(n.y, n.z)) < 0 ||
           (fmaxf(n.x, fmaxf(n.y, n.z)) < 0.99f && fabsf(squared_length(n) - 1) < 1e-3f);
}

void survey_point(cloud_survey *cloud, const char *line, char separator) {
    if (cloud->is_settled)
        return;
    row cells;
    split_row(&cells, line, separator);
    normal n = {0, 0, 0};
    for (size_t i = 0; i < cloud->columns && i < cells.count; i++) {
        n = (normal){n.y, n.z, 0};
        if (read_number(&n.z, cells.cells[i]) == NOT_A_NUMBER)
            n.z = NAN;
        if (i < 2)
            continue;
        struct column_triple *triple = &cloud->from[i - 2];
        triple->present += has_direction(n);
        triple->unit += is_unit(n);
        triple->is_no_colour |= is_unit(n) && is_no_colour(n);
    }
    cloud->is_settled = ++cloud->rows % 4096 == 0 && ends_in_normals(cloud);
}

char *cloud_problem(const cloud_survey *cloud) {
    if (!cloud->columns || ends_in_normals(cloud))
        return NULL;
    char *problem;
    FILE *text = open_text(&problem);
    fprintf(text, "no header names nx, ny and nz among its %zu columns", cloud->columns);
    size_t fits = 0;
    for (size_t i = 0; i + 3 <= cloud->columns; i++)
        if (holds_unit_vectors(&cloud->from[i]) && fits++ < 4)
            fprintf(text, "; --columns %zu,%zu,%zu reads unit vectors%s", i + 1, i + 2, i + 3,
                    cloud->from[i].is_no_colour ? "" : ", which may be colours");
    if (!fits)
        fputs(", and no three hold unit vectors; if it has normals, give their --columns", text);
    fclose(text);
    return problem;
}
