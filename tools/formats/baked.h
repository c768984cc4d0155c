/* Baked maps: PNGs that hold a code in each texel, its low half in red and its high half in green,
 * and the canonical spec in a text chunk. */
#ifndef NORMPACK_FORMATS_BAKED_H
#define NORMPACK_FORMATS_BAKED_H

#include <normpack/normpack.h>

#include "png.h"

/* Opens a spec from the command line for the codes in `path`. In a PNG, unorm is the default
 * storage of a codec that has it. */
npk_codec *open_codec_for(const char *path, const char *spec);

/* The codec of a baked map. `spec`, given by the option `flag`, may be NULL, and must otherwise
 * agree with the file. */
npk_codec *open_baked_codec(const char *path, const char *spec, const char *flag);

/* Bits in a sample: 8 or 16. Stops if the codes fit neither. */
unsigned baked_depth(const char *path, const npk_codec *codec);
void read_baked(const char *path, const npk_codec *codec, const sink *to);
/* At most LONGEST_RUN. */
void write_baked_codes(png_writer *png, unsigned depth, const uint8_t *codes, size_t count);

/* Warns if blending texels would give wrong normals. `behind` of the map's normals lie outside the
 * hemisphere that the codec faces. */
void warn_of_filtering(const char *path, const npk_codec *codec, uint64_t behind);

#endif
