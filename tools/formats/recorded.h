/* The codec that a file records, as a baked map and an index do. */
#ifndef NORMPACK_FORMATS_RECORDED_H
#define NORMPACK_FORMATS_RECORDED_H

#include "formats.h"

/* Stops unless the spec that `path` records is a plain name with options. */
void require_plain_spec(const char *path, const char *recorded);

/* The spec inside a file of codes, to free; NULL if it has none. */
char *recorded_spec(const char *path);

/* `given`, from the option `flag`, may be NULL. Otherwise it must agree with the recorded spec,
 * which messages call `whose` own, and may give the plugin's path. */
npk_codec *open_recorded_codec(const char *path, const char *whose, const char *recorded,
                               const char *given, const char *flag);

/* Opens a spec from the command line for the codes in `path`. The storage that its format
 * is sampled as replaces the default snorm or unorm. */
npk_codec *open_codec_for(const char *path, file_use use, const char *spec);

#endif
