#include "table.h"

/* Nine digits give back the same float. */
static void print_normals(writer *file, const void *items, size_t count) {
    const float *value = items;
    const size_t floats = file->item_size / sizeof(float);
    const int gap = has_extension(file->path, ".csv")   ? ','
                    : has_extension(file->path, ".tsv") ? '\t'
                                                        : ' ';
    for (size_t i = 0; i < count; i++) {
        char line[16 * FRAME_FLOATS + 1];
        size_t length = 0;
        for (size_t k = 1; k <= floats; k++)
            length += (size_t)snprintf(line + length, sizeof line - length, "%.9g%c", *value++,
                                       k < floats ? gap : '\n');
        write_output(file->out, line, length);
    }
}

const item_writer text_writer = {.write = print_normals};
