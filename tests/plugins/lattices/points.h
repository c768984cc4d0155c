/* Points of the sphere in float64, for the tests of codecs whose code is an index. */
#ifndef NORMPACK_TESTS_LATTICES_POINTS_H
#define NORMPACK_TESTS_LATTICES_POINTS_H

#include <math.h>

#include <tests/harness.h>

typedef struct {
    double x, y, z;
} point;

/* The depth is 1 - z. */
static inline point point_at(double depth, double turn) {
    const double radius = sqrt(depth * (2 - depth));
    return (point){radius * cos(2 * M_PI * turn), radius * sin(2 * M_PI * turn), 1 - depth};
}

static inline point widened(normal n) { return (point){n.x, n.y, n.z}; }

static inline double chord(point a, point b) {
    const point d = {a.x - b.x, a.y - b.y, a.z - b.z};
    return sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
}

/* Unlike fmax, this keeps a NaN. */
static inline double worse(double a, double b) { return isnan(a) || a > b ? a : b; }

/* The normals down to a depth from +z, or with `side` -1 from -z. Unlike a zone, it can be tiny. */
typedef struct {
    double depth, side;
} cap;

#define EVERYWHERE ((cap){2, 1})

static inline cap cap_of_points(double points, int bits, double side) {
    return (cap){ldexp(2 * points, -bits), side};
}

/* As chords, the largest of each. */
typedef struct {
    double error;
    double regret; /* how much nearer some other code would have been */
} search_result;

/* Packs random normals of the cap, and tries every code from `first` to `last` on each. */
static inline search_result full_search(const npk_codec *codec, cap within, size_t samples,
                                        uint32_t first, uint32_t last) {
    const size_t count = (size_t)(last - first) + 1;
    uint32_t *codes = scratch(count, sizeof *codes);
    normal *rivals = scratch(count, sizeof *rivals);
    for (size_t i = 0; i < count; i++)
        codes[i] = first + (uint32_t)i;
    unpack_codes(codec, rivals, codes, count);

    uint64_t seed = 1;
    search_result largest = {0};
    for (size_t sample = 0; sample < samples; sample++) {
        const double depth = within.depth * fabs(random_signed(&seed));
        const point p = point_at(depth, random_signed(&seed));
        normal n = unit_normal(p.x, p.y, p.z * within.side), decoded;
        round_trip(codec, &decoded, &n, 1, NULL);
        const double error = chord(widened(n), widened(decoded));
        largest.error = worse(largest.error, error);
        for (size_t i = 0; i < count; i++)
            if (!(fabsf(rivals[i].x - n.x) > error))
                largest.regret =
                    worse(largest.regret, error - chord(widened(n), widened(rivals[i])));
    }
    return largest;
}

#endif
