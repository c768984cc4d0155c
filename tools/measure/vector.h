/* Points, directions and colours in the scene. */
#ifndef NORMPACK_MEASURE_VECTOR_H
#define NORMPACK_MEASURE_VECTOR_H

#include <math.h>

#include <tools/base/sphere.h>

typedef normal vector; /* of any length */

static inline float dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline vector scaled(vector a, float k) { return (vector){a.x * k, a.y * k, a.z * k}; }

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* a + k b */
static inline vector along(vector a, float k, vector b) {
    return (vector){a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
}

static inline vector minus(vector a, vector b) { return along(a, -1, b); }
static inline vector mixed(vector a, vector b, float t) { return along(a, t, minus(b, a)); }
static inline normal direction_of(vector a) { return unit_normal(a.x, a.y, a.z); }
static inline float saturated(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

/* The axes of view space, in the world. */
typedef struct {
    vector right, up, forward;
} frame;

static inline vector to_view(const frame *axes, vector a) {
    return (vector){dot(a, axes->right), dot(a, axes->up), dot(a, axes->forward)};
}

static inline vector to_world(const frame *axes, vector a) {
    return along(along(scaled(axes->right, a.x), a.y, axes->up), a.z, axes->forward);
}

#endif
