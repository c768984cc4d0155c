/* The index of a file of codes: JSON that gives their codec and number, and which of them belong
 * to each part of a mesh. */
#ifndef NORMPACK_FORMATS_INDEX_H
#define NORMPACK_FORMATS_INDEX_H

#include <jansson.h>

#include <tools/formats/io/input.h>
#include <tools/formats/io/output.h>

typedef struct {
    const char *path;
    char *spec;
    uint32_t tangent_bits; /* 0 unless the codes are frames */
    size_t code_size;
    uint64_t count;
    image_size size;
    json_t *parts; /* an array, or NULL for none yet */
} code_index;

/* A normal_source's take_part, whose context is the index. */
void add_to_index(void *index, const mesh_part *part);
output *open_index(const char *path);
void write_index(output *out, const code_index *index);

code_index read_index(const char *path);
void free_index(code_index *index);

#endif
