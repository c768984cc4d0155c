/* Baked maps: PNGs that hold a code in each texel, its low half in red and its high half in green,
 * and the canonical spec in a text chunk. */
#ifndef NORMPACK_FORMATS_BAKED_H
#define NORMPACK_FORMATS_BAKED_H

#include <normpack/normpack.h>

#include "png.h"

code_reader read_baked;
extern const item_writer baked_writer;

/* Says so if blending texels would give wrong normals. `behind` of the map's normals lie outside
 * the hemisphere that the codec faces. */
void tell_of_filtering(const char *path, const npk_codec *codec, uint64_t behind);

#endif
