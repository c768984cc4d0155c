/* Measuring a codec's round-trip error. */
#ifndef NORMPACK_BASE_ACCURACY_H
#define NORMPACK_BASE_ACCURACY_H

#include <normpack/normpack.h>

#include "sphere.h"

zone domain_of(const npk_codec *codec);
/* The bits that its codes use. */
uint32_t layout_mask(const npk_codec *codec);

/* `tally` may be NULL, and `decoded` may be `normals`. */
void round_trip(const npk_codec *codec, normal *decoded, const normal *normals, size_t count,
                npk_tally *tally);

/* These reach a plugin's block functions, even if it has kernels. Each code is a uint32_t, whatever
 * its size. */
void pack_codes(const npk_codec *codec, uint32_t *codes, const normal *normals, size_t count);
void unpack_codes(const npk_codec *codec, normal *normals, const uint32_t *codes, size_t count);
void round_trip_in_blocks(const npk_codec *codec, normal *decoded, const normal *normals,
                          size_t count);

typedef struct {
    double mean_deg; /* over the random samples alone */
    double max_deg;  /* 180 if anything came back as NaN */
    normal worst;    /* the input with the largest error */
} accuracy;

/* Random samples miss the worst case, so this adds the hard normals and hill-climbs from the worst
 * of both. A million samples give the mean to about 0.05%. */
accuracy measure_accuracy(const npk_codec *codec, zone within, size_t samples, uint64_t seed);

#endif
