/* The round-trip errors of tangent frames. */
#ifndef NORMPACK_MEASURE_FRAME_ERRORS_H
#define NORMPACK_MEASURE_FRAME_ERRORS_H

#include <stdbool.h>

#include <tools/base/tangents.h>

typedef struct {
    tangent_frame *frames; /* the good ones, to free */
    size_t count;
    size_t invalid, first_invalid; /* those with a bad normal or tangent, which were dropped */
    size_t mirrored;
    bool is_sphere;
} frame_set;

/* Takes over `frames`. */
frame_set frame_set_of(tangent_frame *frames, size_t count);
/* Uniform over all orientations. */
frame_set sphere_frames(void);

typedef struct {
    double mean_deg, max_deg;
} angle_figures;

/* A tangent is held against its part at right angles to its normal. */
typedef struct {
    angle_figures normal, tangent;
    uint64_t out_of_domain;
} frame_figures;

double worst_of(const frame_figures *figures);

/* On the sphere, the largest errors are then hunted. Gives up, and returns false, once either is
 * over `limit_deg`. */
bool measure_frames(frame_figures *figures, const npk_codec *codec, uint32_t tangent_bits,
                    const frame_set *set, double limit_deg);

#endif
