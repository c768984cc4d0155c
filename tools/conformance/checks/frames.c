/* Checks of tangent frames over a codec, for suite_settings.tangent_bits. */
#include <math.h>

#include <tools/base/tangents.h>

#include "checks.h"

enum { BATCH = 1024 };

#define ORTHONORMAL_TOLERANCE 2e-6
#define ROUNDING_DEG 1e-4

typedef verdict frame_check(subject *tested, const npk_frame *format);

static verdict if_they_fit(subject *tested, frame_check *run) {
    npk_frame *format;
    npk_error error;
    if (npk_frame_open(&format, tested->as_given, tested->settings->tangent_bits, &error) != NPK_OK)
        return verdict_of(SKIPPED, "%s", error.message);
    const verdict found = run(tested, format);
    npk_frame_close(format);
    return found;
}

static bool is_orthonormal(const tangent_frame *f) {
    const double dot = (double)f->n.x * f->t.x + (double)f->n.y * f->t.y + (double)f->n.z * f->t.z;
    return fabs(length_of(f->n) - 1) <= ORTHONORMAL_TOLERANCE &&
           fabs(length_of(f->t) - 1) <= ORTHONORMAL_TOLERANCE &&
           fabs(dot) <= ORTHONORMAL_TOLERANCE && fabsf(f->w) == 1;
}

static verdict unpack_all(subject *tested, const npk_frame *format) {
    const uint32_t mask = layout_mask(tested->codec);
    const int width = __builtin_popcount(mask);
    const bool sweeps = width <= (tested->is_first_form || tested->settings->thorough ? 24 : 16);
    const size_t total = (size_t)1 << (sweeps ? width : 16);
    uint64_t seed = tested->settings->seed;
    uint32_t codes[BATCH], next = 0;
    tangent_frame frames[BATCH];
    for (size_t done = 0; done < total; done += BATCH) {
        for (size_t i = 0; i < BATCH; i++, next = (next - mask) & mask)
            codes[i] = sweeps ? next | ((uint32_t)random_bits(&seed) & ~mask)
                              : (uint32_t)random_bits(&seed);
        unpack_frames(format, frames, codes, BATCH);
        for (const tangent_frame *f = frames; f < frames + BATCH; f++)
            if (!is_orthonormal(f))
                return verdict_of(FAILED,
                                  "code 0x%X gives the normal %s and the tangent %s, of lengths "
                                  "%.9g and %.9g and %.7g degrees apart; expected unit vectors at "
                                  "right angles",
                                  codes[f - frames], show(f->n).text, show(f->t).text,
                                  length_of(f->n), length_of(f->t), degrees_between(f->n, f->t));
        if (done % (1 << 20) == 0)
            still_working();
    }
    return verdict_of(PASSED, "%s %zu normal codes give orthonormal frames",
                      sweeps ? "all" : "a sample of", total);
}

/* Its tangent is held to the bound that follows from its own normal's error. */
static bool comes_back(verdict *failure, const subject *tested, const npk_frame *format,
                       tangent_frame given) {
    uint32_t code;
    tangent_frame back;
    pack_frames(format, &code, &given, 1, NULL);
    unpack_frames(format, &back, &code, 1);
    const double tilt = degrees_between(given.n, back.n), error = degrees_between(given.t, back.t);
    const double bound = tangent_bound_degrees(tilt, tested->settings->tangent_bits);
    if (back.w == given.w && (error <= bound + ROUNDING_DEG || tilt > 89))
        return true;
    *failure = verdict_of(
        FAILED,
        "likely bits outside the layout, or a decoder that varies: with the normal %s, the tangent "
        "%s and w = %g came back as %s and %g, %.4g degrees off; expected %.4g at most",
        show(given.n).text, show(given.t).text, given.w, show(back.t).text, back.w, error, bound);
    return false;
}

static verdict hunt_errors(subject *tested, const npk_frame *format) {
    const uint32_t axis = npk_codec_axis(tested->as_given);
    const accuracy normals = hunted_accuracy(tested);
    const tangent_accuracy tangents =
        hunt_tangent(format, tested->settings->tangent_bits, with_z_on_axis(normals.worst, axis));
    verdict result = verdict_of(
        PASSED, "the largest errors are %.4g degrees for a normal, and %.4g for a tangent",
        normals.max_deg, tangents.max_deg);
    const sample all = test_normals(tested, domain_of(tested->codec));
    uint64_t seed = tested->settings->seed;
    tangent_frame frame = tangents.worst;
    for (size_t i = 0; comes_back(&result, tested, format, frame) && i < all.count; i++) {
        const normal n = with_z_on_axis(all.normals[i], axis);
        with_random_tangents(&frame, &n, 1, &seed);
    }
    return result;
}

static verdict check_codes(subject *tested) { return if_they_fit(tested, unpack_all); }
static verdict check_error(subject *tested) { return if_they_fit(tested, hunt_errors); }

const check frame_checks[] = {
    {"frame-codes", EACH_FORM, false, check_codes},
    {"frame-error", EACH_FORM, false, check_error},
    {0},
};
