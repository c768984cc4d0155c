/* Normals as they ship: a map in the blocks of BC5, and a mesh's codes after zstd. Each needs the
 * data's normals in order. */
#ifndef NORMPACK_MEASURE_SHIPPED_H
#define NORMPACK_MEASURE_SHIPPED_H

#include "errors.h"

/* Whether `normpack texture` takes this codec. */
bool fits_in_blocks(const npk_codec *codec);

/* As that command stores an image's first level by default. `decoded` may be `texels`. */
void round_trip_in_bc5(const npk_codec *codec, normal *decoded, const normal *texels,
                       uint32_t width, uint32_t height);
/* As measure_together, for data that is maps alone. Each codec gets a thread. */
void measure_in_blocks(error_figures *figures, npk_codec *const *codecs, size_t count,
                       const dataset *data);

bool has_zstd(void);
/* The bytes of all the codes at zstd's default level. */
size_t size_after_zstd(const npk_codec *codec, const dataset *data);

#endif
