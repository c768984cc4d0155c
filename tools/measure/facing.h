/* Where a codec faces, and where normals lie as it sees them. */
#ifndef NORMPACK_MEASURE_FACING_H
#define NORMPACK_MEASURE_FACING_H

#include <tools/base/accuracy.h>

#include "dataset.h"

typedef struct {
    uint32_t axis; /* 0, 1 or 2 for x, y or z */
    int sign;      /* +1 or -1; 0 if it is no facing at all */
} facing;

facing facing_of(const npk_codec *codec);
const char *facing_name(facing towards); /* such as "+y" */

static inline bool same_facing(facing a, facing b) { return a.axis == b.axis && a.sign == b.sign; }

/* Whether all of them are in the hemisphere around `towards`, or on its rim. */
bool lies_in_front(const extent *reach, facing towards);
/* How far the furthest of them is outside the codec's domain; 0 or less if none is. */
double degrees_outside(const extent *reach, const npk_codec *codec);
/* How much of a sample of them is outside that hemisphere, from 0 to 1. */
double share_behind(const dataset *data, facing towards);
/* The axis whose hemisphere has most of the normals, if that is nine in ten. */
facing leaning_of(const dataset *data);

#endif
