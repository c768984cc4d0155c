/* A way to take a map's colours for normals. */
#ifndef NORMPACK_FORMATS_READING_H
#define NORMPACK_FORMATS_READING_H

#include <math.h>

#include <tools/formats/io/input.h>

/* What is unstated means rgb, linear, and signed for floats. Whole numbers are always unsigned. */
typedef struct {
    channels channels;
    map_range range;
    map_gamma gamma;
} map_reading;

typedef struct {
    float red, green, blue, alpha;
} map_colour;

/* From -1 to 1, for a sample from 0 to `maximum`. In this form, inverting a sample negates its
 * value exactly. */
static inline float value_of_sample(float sample, float maximum) {
    return (2 * sample - maximum) / maximum;
}

/* From and to a value between -1 and 1. The curves are those of sRGB. */
static inline float without_gamma(float value, map_gamma gamma) {
    const float v = (value + 1) / 2;
    if (gamma == GAMMA_SRGB)
        return 2 * (v <= 0.04045f ? v / 12.92f : powf((v + 0.055f) / 1.055f, 2.4f)) - 1;
    if (gamma == GAMMA_DARKENED)
        return 2 * (v <= 0.0031308f ? v * 12.92f : 1.055f * powf(v, 1 / 2.4f) - 0.055f) - 1;
    return value;
}

/* No colour correction touches alpha. */
static inline map_colour colour_without_gamma(map_colour c, map_gamma gamma) {
    return (map_colour){without_gamma(c.red, gamma), without_gamma(c.green, gamma),
                        without_gamma(c.blue, gamma), c.alpha};
}

static inline map_colour colour_in_range(map_colour c, map_range range) {
    return range != RANGE_UNSIGNED
               ? c
               : (map_colour){2 * c.red - 1, 2 * c.green - 1, 2 * c.blue - 1, 2 * c.alpha - 1};
}

static inline float rebuilt_z(float x, float y) {
    const float z2 = 1 - x * x - y * y;
    return z2 > 0 ? sqrtf(z2) : 0;
}

static inline normal normal_of_colour(map_colour c, channels layout) {
    if (layout <= CHANNELS_RGB)
        return (normal){c.red, c.green, c.blue};
    const float x = layout == CHANNELS_AG ? c.alpha : c.red;
    const float y = layout == CHANNELS_RA ? c.alpha : c.green;
    return (normal){x, y, rebuilt_z(x, y)};
}

/* Bakers leave the texels that no triangle covers transparent, black, white or zero. `n` is the
 * colour's normal: one that is near unit length is padding, and is kept. */
static inline bool is_background(map_colour c, normal n, channels layout) {
    const float length2 = squared_length(n);
    if ((length2 > 0.25f && length2 < 1.9f) || layout >= CHANNELS_AG)
        return false;
    return c.alpha == -1 || length2 < 2e-4f ||
           (fabsf(c.red + c.green + c.blue) > 2.8f && length2 < 3.01f);
}

/* Without --background. A renderer's is zero, and so is invalid already. */
static inline bool keeps_background(map_reading reading, bool are_floats) {
    return reading.channels == CHANNELS_RGB || (are_floats && reading.range != RANGE_UNSIGNED);
}

#endif
