/* The tables of hexband, as design.c writes them. docs/reference/codecs.md specifies the format.
 * A depth is 1 - z: 0 at the pole and 1 at the equator. */
#ifndef NORMPACK_HEXBAND_BAND_H
#define NORMPACK_HEXBAND_BAND_H

#include <stdint.h>

enum { HEXBAND_BANDS = 16, HEXBAND_LEAST_BITS = 12, HEXBAND_MOST_BITS = 32 };

/* Rings of equally many points. The outer one, furthest from the pole, has a point at longitude 0,
 * and every second ring from it is turned by half a column. */
typedef struct {
    int32_t rings;
    int32_t columns; /* the points on each ring */
    float outer;     /* the depth of the outer ring */
    float step;      /* the depth from one ring to the next */
    float edge;      /* the band packs the normals deeper than this, up to the next band's edge */
} hexband_band;

typedef struct {
    double radius; /* in exact arithmetic, no normal is more radians than this from its point */
    int32_t count; /* of bands. The first is the pole, and the last ends on the equator. */
    hexband_band bands[HEXBAND_BANDS];
} hexband_table;

#endif
