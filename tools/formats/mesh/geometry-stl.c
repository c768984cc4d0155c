#include "geometry.h"

#include <math.h>
#include <stdlib.h>

#include "mesh-text.h"

enum { TITLE_SIZE = 80, FACET_SIZE = 50 };

static void add_facet_corner(geometry *mesh, polygon *facet, position at) {
    add_position(mesh, at);
    add_corner(mesh, facet, (corner){mesh->position_count - 1, mesh->normal_count - 1});
}

static void read_binary_facets(geometry *mesh, FILE *file) {
    for (normal record[5]; fread_unlocked(record, FACET_SIZE, 1, file) == 1;) {
        polygon facet = {0};
        add_normal(mesh, record[0]);
        for (const normal *at = record + 1; at < record + 4; at++)
            add_facet_corner(mesh, &facet, (position){{at->x, at->y, at->z}});
    }
}

static position next_position(const char **at) {
    position read = {{NAN, NAN, NAN}};
    for (size_t axis = 0; axis < 3 && read_double(&read.at[axis], next_word(at)); axis++)
        continue;
    return read;
}

static void read_text_facets(geometry *mesh, FILE *file) {
    rewind(file);
    mesh_text text = {.path = mesh->path, .lines.file = file};
    polygon facet = {0};
    for (const char *at; (at = next_mesh_line(&text));)
        for (cell word; (word = next_word(&at)).length && !is_word(word, "solid");) {
            if (is_word(word, "vertex")) {
                add_facet_corner(mesh, &facet, next_position(&at));
            } else if (is_word(word, "normal")) {
                add_normal(mesh, as_normal(next_position(&at)));
                facet = (polygon){0};
            }
        }
    free(text.lines.text);
}

void read_stl_geometry(geometry *mesh) {
    FILE *file = open_input(mesh->path);
    uint32_t facets;
    if (fseek(file, TITLE_SIZE, SEEK_SET) == 0 && fread(&facets, sizeof facets, 1, file) == 1 &&
        size_of_input(file) == ftello(file) + (int64_t)FACET_SIZE * facets)
        read_binary_facets(mesh, file);
    else
        read_text_facets(mesh, file);
    close_input(file, mesh->path);
    mesh->is_z_up = true;
}
