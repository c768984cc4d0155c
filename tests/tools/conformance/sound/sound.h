/* What the sound codecs share. They are correct, so `normpack check` must pass every one. */
#ifndef NORMPACK_TESTS_SOUND_H
#define NORMPACK_TESTS_SOUND_H

#include <math.h>
#include <stdlib.h>

#include <normpack/plugin.h>

#define PI 3.14159265358979323846
#define NO_PRECISE "has no precise search"

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline double square(double value) { return value * value; }

/* An error bound in degrees, with room for float32 rounding. */
static inline double claim_degrees(double radians) { return (radians + 5e-7) * 180 / PI; }

static inline uint32_t scramble(uint32_t value) {
    for (int pass = 0; pass < 3; pass++)
        value = (uint32_t)((value ^ value >> 15) * UINT64_C(0x9e3779b1));
    return value ^ value >> 16;
}

/* From -1 to 1, evenly. */
static inline double signed_fraction(uint32_t value) { return (value + 0.5) / 0x1p31 - 1; }

/* Doubles hold the square of any float. A vector of no length becomes +z. */
static inline void store_unit(double a, double b, double c, float *x, float *y, float *z) {
    double length = sqrt(a * a + b * b + c * c);
    *x = length > 0 ? (float)(a / length) : 0;
    *y = length > 0 ? (float)(b / length) : 0;
    *z = length > 0 ? (float)(c / length) : 1;
}

/* Both encode and decode, for a codec whose components are the normal itself. */
static inline void normalize_block(const void *state, size_t count, const float *a, const float *b,
                                   const float *c, float *x, float *y, float *z) {
    (void)state;
    for (size_t i = 0; i < count; i++)
        store_unit(a[i], b[i], c[i], &x[i], &y[i], &z[i]);
}

#endif
