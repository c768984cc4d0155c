/* Reading codes: raw, as text or from a baked PNG. They are sent as they lie in a raw file. */
#ifndef NORMPACK_FORMATS_CODES_H
#define NORMPACK_FORMATS_CODES_H

#include <normpack/normpack.h>

#include "formats.h"

/* Stops if files of this name hold something else. */
void require_code_file(const char *path);

/* The codec of the codes in `path`. `spec`, from the option `flag`, may be NULL for a baked PNG. */
npk_codec *open_input_codec(const char *path, const char *spec, const char *flag);

/* A `width` other than 0 makes an image of a raw file. */
void read_codes(const char *path, const npk_codec *codec, uint32_t width, const sink *to);

#endif
