#include "tangents.h"

#include <math.h>
#include <string.h>

static double dot(normal a, normal b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

normal across_normal(normal n, normal t) {
    const double share = dot(t, n) / dot(n, n);
    return unit_normal(t.x - share * n.x, t.y - share * n.y, t.z - share * n.z);
}

void with_random_tangents(tangent_frame *frames, const normal *normals, size_t count,
                          uint64_t *seed) {
    for (size_t i = 0; i < count; i++) {
        normal t;
        do
            random_normals(&t, 1, WHOLE_SPHERE, seed);
        while (fabs(dot(t, normals[i])) > 0.99);
        frames[i] = (tangent_frame){normals[i], across_normal(normals[i], t),
                                    random_bits(seed) % 2 ? -1.0f : 1.0f};
    }
}

void pack_frames(const npk_frame *format, uint32_t *codes, const tangent_frame *frames,
                 size_t count, npk_tally *tally) {
    memset(codes, 0, count * sizeof *codes);
    npk_frame_pack(format, codes, sizeof *codes, &frames->n.x, sizeof *frames, &frames->t.x,
                   sizeof *frames, count, tally);
}

void unpack_frames(const npk_frame *format, tangent_frame *frames, const uint32_t *codes,
                   size_t count) {
    npk_frame_unpack(format, &frames->n.x, sizeof *frames, &frames->t.x, sizeof *frames, codes,
                     sizeof *codes, count);
}

double tangent_bound_degrees(double normal_deg, uint32_t tangent_bits) {
    const double tilt = fmin(normal_deg, 90) * (M_PI / 180), turn = ldexp(M_PI, -(int)tangent_bits);
    return atan2(hypot(sin(tilt), cos(tilt) * sin(turn)), cos(tilt) * cos(turn)) * (180 / M_PI);
}

/* The tangent that points to the decoded normal is tilted the most, so sweep a step on each side of
 * it, which crosses a border between two angles. */
tangent_accuracy hunt_tangent(const npk_frame *format, uint32_t tangent_bits, normal n) {
    enum { STEPS = 2048 };
    static tangent_frame given[STEPS], back[STEPS];
    static uint32_t codes[STEPS];
    with_random_tangents(given, &n, 1, &(uint64_t){1});
    pack_frames(format, codes, given, 1, NULL);
    unpack_frames(format, back, codes, 1);
    const normal u = degrees_between(n, back->n) > 1e-6 ? across_normal(n, back->n) : given->t;
    const normal v = {n.y * u.z - n.z * u.y, n.z * u.x - n.x * u.z, n.x * u.y - n.y * u.x};
    for (int i = 0; i < STEPS; i++) {
        const double turn = ldexp(2 * M_PI * (2.0 * i / STEPS - 1), -(int)tangent_bits);
        const double c = cos(turn), s = sin(turn);
        given[i] = (tangent_frame){
            n, unit_normal(c * u.x + s * v.x, c * u.y + s * v.y, c * u.z + s * v.z), 1};
    }
    pack_frames(format, codes, given, STEPS, NULL);
    unpack_frames(format, back, codes, STEPS);
    tangent_accuracy found = {0, given[0]};
    for (size_t i = 0; i < STEPS; i++) {
        const double error = degrees_between(given[i].t, back[i].t);
        if (!(error <= found.max_deg))
            found = (tangent_accuracy){isnan(error) ? 180 : error, given[i]};
    }
    return found;
}
