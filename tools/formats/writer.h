/* Writing normals or codes in the format that a file's name asks for. */
#ifndef NORMPACK_FORMATS_WRITER_H
#define NORMPACK_FORMATS_WRITER_H

#include <normpack/normpack.h>

#include "formats.h"

typedef struct writer writer;

/* For codes of `codec`, or for normals if it is NULL. `depth` is that of a PNG normal map: 8, 16,
 * or 0 for the default. Stops if the format cannot hold them. */
writer *open_writer(const char *path, const npk_codec *codec, unsigned depth);
void begin_writing(writer *file, image_size size);
/* At most LONGEST_RUN. */
void write_items(writer *file, const void *items, size_t count);
/* Frees the writer. Unless `keep`, the file is left as it was. */
void close_writer(writer *file, bool keep);

#endif
