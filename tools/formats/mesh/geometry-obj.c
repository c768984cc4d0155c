#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "mesh-text.h"

/* From 0. Negative ones count back from the `known` so far, and none at all is out of range. */
static size_t index_at(const char *text, size_t known) {
    const int64_t given = text ? strtoll(text, NULL, 10) : 0;
    return given < 0 ? known + (size_t)given : (size_t)given - 1;
}

static corner corner_of(const geometry *mesh, cell word) {
    const char *slash = memchr(word.text, '/', word.length), *end = word.text + word.length;
    slash = slash ? memchr(slash + 1, '/', (size_t)(end - slash - 1)) : NULL;
    return (corner){index_at(word.text, mesh->position_count),
                    index_at(slash && slash + 1 < end ? slash + 1 : NULL, mesh->normal_count)};
}

/* A statement, which a backslash may carry on to the next line. */
typedef struct {
    mesh_text text;
    const char *at;
} statement;

static cell next_argument(statement *read) {
    for (;;) {
        cell word = next_word(&read->at);
        if (word.length && *word.text == '#')
            return (cell){read->at = "", 0};
        if (!word.length || *read->at || read->at[-1] != '\\')
            return word;
        if (--word.length) {
            read->at--; /* the backslash is next, by itself */
            return word;
        }
        const char *line = next_mesh_line(&read->text);
        read->at = line ? line : "";
    }
}

static position next_three(statement *read) {
    position three;
    for (size_t axis = 0; axis < 3; axis++)
        if (!read_double(&three.at[axis], next_argument(read)))
            three.at[axis] = NAN;
    return three;
}

void read_obj_geometry(geometry *mesh) {
    statement read = {.text = {.path = mesh->path, .lines.file = open_input(mesh->path)}};
    while ((read.at = next_mesh_line(&read.text))) {
        const cell keyword = next_word(&read.at);
        if (is_word(keyword, "v")) {
            add_position(mesh, next_three(&read));
        } else if (is_word(keyword, "vn")) {
            add_normal(mesh, as_normal(next_three(&read)));
        } else if (is_word(keyword, "f")) {
            polygon face = {0};
            for (cell word; (word = next_argument(&read)).length;)
                add_corner(mesh, &face, corner_of(mesh, word));
        }
    }
    close_input(read.text.lines.file, mesh->path);
    free(read.text.lines.text);
}
