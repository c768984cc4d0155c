/* Headerless files: floats or codes, one after another. */
#ifndef NORMPACK_FORMATS_RAW_H
#define NORMPACK_FORMATS_RAW_H

#include "formats.h"

/* `items` names them in messages. A `width` other than 0 makes the file an image. */
void read_raw(const char *path, size_t item_size, const char *items, uint32_t width,
              const sink *to);

#endif
