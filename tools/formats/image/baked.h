/* Baked maps: PNGs that hold a code in each texel, its low half in red and its high half in green,
 * and the canonical spec in a text chunk. */
#ifndef NORMPACK_FORMATS_BAKED_H
#define NORMPACK_FORMATS_BAKED_H

#include <normpack/normpack.h>

#include "png.h"

/* The codec of a baked map. `spec`, given by the option `flag`, may be NULL, and must otherwise
 * agree with the file. */
npk_codec *open_baked_codec(const char *path, const char *spec, const char *flag);
/* Stops if the map names another codec than its index. */
void require_baked_with(const char *path, const npk_codec *codec);

/* Bits in a sample: 8 or 16. Stops if the codes fit neither. */
unsigned baked_depth(const char *path, const npk_codec *codec);
code_reader read_baked;
extern const item_writer baked_writer;

/* Warns if blending texels would give wrong normals. `behind` of the map's normals lie outside the
 * hemisphere that the codec faces. */
void warn_of_filtering(const char *path, const npk_codec *codec, uint64_t behind);

#endif
