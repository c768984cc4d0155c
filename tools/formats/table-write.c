#include "table.h"

/* Nine digits give back the same float. */
static void print_normals(writer *file, const void *items, size_t count) {
    const normal *normals = items;
    const int gap = has_extension(file->path, ".csv")   ? ','
                    : has_extension(file->path, ".tsv") ? '\t'
                                                        : ' ';
    for (size_t i = 0; i < count; i++) {
        char line[64];
        const int length = snprintf(line, sizeof line, "%.9g%c%.9g%c%.9g\n", normals[i].x, gap,
                                    normals[i].y, gap, normals[i].z);
        write_output(file->out, line, (size_t)length);
    }
}

const item_writer text_writer = {.write = print_normals};
