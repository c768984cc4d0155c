/* Tangent frames to test with, and their largest error. */
#ifndef NORMPACK_BASE_TANGENTS_H
#define NORMPACK_BASE_TANGENTS_H

#include <normpack/frame.h>

#include "accuracy.h"

typedef struct {
    normal n, t;
    float w;
} tangent_frame;

/* The unit vector at right angles to n that is nearest to t. */
normal across_normal(normal n, normal t);

/* Gives each normal a random unit tangent at right angles to it, and a random sign. */
void with_random_tangents(tangent_frame *frames, const normal *normals, size_t count,
                          uint64_t *seed);

/* Each code is a uint32_t, whatever its size. `tally` may be NULL. */
void pack_frames(const npk_frame *format, uint32_t *codes, const tangent_frame *frames,
                 size_t count, npk_tally *tally);
void unpack_frames(const npk_frame *format, tangent_frame *frames, const uint32_t *codes,
                   size_t count);

/* The most that a tangent can be off, in degrees, when its normal is off by `normal_deg`: that
 * tilts it out of the decoded plane, and rounding turns it by half a step within the plane. */
double tangent_bound_degrees(double normal_deg, uint32_t tangent_bits);

/* Of the tangents of the unit normal n, the one with the largest error. With the codec's worst
 * normal, that is the worst of all frames. */
typedef struct {
    double max_deg;
    tangent_frame worst;
} tangent_accuracy;
tangent_accuracy hunt_tangent(const npk_frame *format, uint32_t tangent_bits, normal n);

#endif
