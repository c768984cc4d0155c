/* Holding what a printed codec gave to what the library gives, however it was run. */
#ifndef NORMPACK_CHECK_AGREEMENT_H
#define NORMPACK_CHECK_AGREEMENT_H

#include <tools/base/tangents.h>
#include <tools/conformance/support/subject.h>

/* Each judgement adds to it. "Other" means not the library's very bits. */
typedef struct {
    size_t packed, other_codes, unpacked, other_floats;
    double largest_normal_deg, largest_tangent_deg;
} agreement;

typedef struct {
    const npk_codec *codec;
    const char *function; /* its name, for messages */
    agreement *total;
    bool may_round_either_way; /* as a render target does */
    uint32_t tangent_bits;     /* for the last two calls; they must fit */
} hearing;

/* Each fails at the first result that is outside tolerance.h. */
verdict judge_normals(hearing of, const uint32_t *codes, const normal *got, size_t count);
verdict judge_codes(hearing of, const normal *normals, const uint32_t *got, size_t count);
verdict judge_frames(hearing of, const uint32_t *codes, const tangent_frame *got, size_t count);
verdict judge_frame_codes(hearing of, const tangent_frame *frames, const uint32_t *got,
                          size_t count);

#endif
