/* Writing normals or codes in the format that a file's name asks for. */
#ifndef NORMPACK_FORMATS_WRITER_H
#define NORMPACK_FORMATS_WRITER_H

#include "coding.h"
#include "input.h"
#include "output.h"

typedef struct writer writer;

/* What a format does. `begin` and `end` may be NULL. */
typedef struct {
    bool needs_width;
    void (*begin)(writer *file);
    void (*write)(writer *file, const void *items, size_t count);
    void (*end)(writer *file, bool keep); /* frees the state */
} item_writer;

struct writer {
    const item_writer *format;
    const char *path;
    const npk_codec *codec; /* NULL for normals and frames */
    size_t item_size;
    unsigned depth; /* of a PNG */
    output *out;
    image_size size;
    uint64_t written;
    void *state;
};

/* For codes if `items` has a codec, and otherwise for normals, or frames if it has tangent bits.
 * `depth` is that of a PNG normal map: 8, 16, or 0 for the default. Stops if the format cannot hold
 * the items. */
writer *open_writer(const char *path, const coding *items, unsigned depth);
void begin_writing(writer *file, image_size size);
/* At most LONGEST_RUN. */
void write_items(writer *file, const void *items, size_t count);
/* Frees the writer. Unless `keep`, the file is left as it was. */
void close_writer(writer *file, bool keep);

#endif
