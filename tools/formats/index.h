/* The index of a file of codes: JSON that gives their codec and number, and which of them belong
 * to each part of a mesh. */
#ifndef NORMPACK_FORMATS_INDEX_H
#define NORMPACK_FORMATS_INDEX_H

#include <jansson.h>

#include <tools/formats/io/coding.h>
#include <tools/formats/io/output.h>

typedef struct {
    const char *path;
    char *spec;
    uint32_t tangent_bits; /* 0 unless the codes are frames */
    size_t code_size;
    uint64_t count;
    bool uses_spare, has_digest;
    uint32_t spare_code;
    uint64_t digest; /* of the codes as a raw file has them */
    image_size size;
    json_t *parts; /* an array, or NULL for none yet */
} code_index;

/* A normal_source's take_part, whose context is the index. */
void add_to_index(void *index, const mesh_part *part);
output *open_index(const char *path);
void write_index(output *out, const code_index *index);

/* By its name or its start. */
bool is_index(const char *path);
code_index read_index(const char *path);
/* `given` and `flag` are as for open_recorded_codec. `tangent_bits` is 0, or must be the index's.
 */
coding open_index_coding(const code_index *index, const char *given, const char *flag,
                         uint32_t tangent_bits);
/* Stops unless the codes that were read from `path` are those of the index. */
void require_indexed_codes(const code_index *index, const char *path, uint64_t count,
                           uint64_t digest);
void free_index(code_index *index);

#endif
