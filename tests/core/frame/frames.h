/* What the tests of tangent frames share. They may include it alone. */
#ifndef NORMPACK_TESTS_FRAMES_FRAMES_H
#define NORMPACK_TESTS_FRAMES_FRAMES_H

#include <tests/core/pipeline/pipeline.h>
#include <tools/base/tangents.h>

#define LAYOUTS "%s/tests/core/frame/.libs/layouts.so:codec="

static const char *const facings[] __attribute__((unused)) = {"+x", "-x", "+y", "-y", "+z", "-z"};

/* For the caller to close. */
static inline npk_frame *frames_over(const npk_codec *codec, uint32_t tangent_bits) {
    npk_frame *format;
    npk_error error;
    if (npk_frame_open(&format, codec, tangent_bits, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    return format;
}

static inline tangent_frame *random_frames(size_t count) {
    normal *normals = scratch(count, sizeof *normals);
    tangent_frame *frames = scratch(count, sizeof *frames);
    uint64_t seed = 5;
    random_normals(normals, count, WHOLE_SPHERE, &seed);
    with_random_tangents(frames, normals, count, &seed);
    return frames;
}

static inline uint32_t code_of(const npk_frame *format, tangent_frame frame, npk_tally *tally) {
    uint32_t code;
    pack_frames(format, &code, &frame, 1, tally);
    return code;
}

static inline tangent_frame frame_of(const npk_frame *format, uint32_t code) {
    tangent_frame frame;
    unpack_frames(format, &frame, &code, 1);
    return frame;
}

#endif
