#include "agreement.h"

#include <math.h>
#include <stdlib.h>

#include "tolerance.h"

#define AGREES ((verdict){.outcome = PASSED})

/* Verdicts are large, so each of these writes one only when it returns false. */
static bool normal_agrees(verdict *failure, hearing of, uint32_t code, normal got,
                          normal expected) {
    of.total->unpacked++;
    if (same_normal(got, expected) && fabs(length_of(got) - 1) <= LENGTH_TOLERANCE)
        return true;
    const double angle = degrees_between(got, expected);
    const double allowed =
        angle <= BASE_TOLERANCE_DEG ? BASE_TOLERANCE_DEG : decode_tolerance(of.codec, code);
    of.total->other_floats++;
    of.total->largest_normal_deg = fmax(of.total->largest_normal_deg, angle);
    if (angle <= allowed && fabs(length_of(got) - 1) <= LENGTH_TOLERANCE)
        return true;
    *failure = verdict_of(FAILED,
                          "for code 0x%X the shader's %s gives %s, of length %.7g; the library "
                          "gives %s. That is %.3g degrees apart, where rounding explains %.3g",
                          code & layout_mask(of.codec), of.function, show(got).text, length_of(got),
                          show(expected).text, angle, allowed);
    return false;
}

static bool code_agrees(verdict *failure, hearing of, normal given, uint32_t got,
                        uint32_t expected) {
    if (got == expected)
        return true;
    const normal n = guarded(of.codec, given);
    const bool strays = got & ~layout_mask(of.codec);
    uint32_t spare;
    const bool is_spare = npk_codec_spare_code(of.codec, &spare) && got == spare;
    if (!strays && !(is_spare && npk_codec_instance(of.codec)->quantizer) &&
        ((of.may_round_either_way && is_within_a_step(of.codec, n, got)) ||
         is_as_good(of.codec, n, got, expected)))
        return true;
    normal decoded[2];
    unpack_codes(of.codec, decoded, (uint32_t[]){got, expected}, 2);
    const bool has_denormal = fpclassify(n.x * n.x) == FP_SUBNORMAL ||
                              fpclassify(n.y * n.y) == FP_SUBNORMAL ||
                              fpclassify(n.z * n.z) == FP_SUBNORMAL;
    *failure = verdict_of(FAILED,
                          "for %s the shader's %s gives code 0x%X, which is %.4g degrees off%s; "
                          "the library gives 0x%X, which is %.4g off. %s",
                          show(given).text, of.function, got, degrees_between(n, decoded[0]),
                          strays     ? " and has bits outside the layout"
                          : is_spare ? " and is the spare code"
                                     : "",
                          expected, degrees_between(n, decoded[1]),
                          has_denormal ? "A coordinate's square is denormal, which a GPU may take "
                                         "for 0: compare lengths with 1e-18, not with 0"
                                       : "Rounding does not explain that");
    return false;
}

verdict judge_normals(hearing of, const uint32_t *codes, const normal *got, size_t count) {
    normal *expected = allocate(count, sizeof *expected);
    unpack_codes(of.codec, expected, codes, count);
    verdict result = AGREES;
    for (size_t i = 0; i < count && normal_agrees(&result, of, codes[i], got[i], expected[i]);)
        i++;
    free(expected);
    return result;
}

verdict judge_codes(hearing of, const normal *normals, const uint32_t *got, size_t count) {
    uint32_t *expected = allocate(count, sizeof *expected);
    pack_codes(of.codec, expected, normals, count);
    verdict result = AGREES;
    for (size_t i = 0; i < count && code_agrees(&result, of, normals[i], got[i], expected[i]); i++)
        of.total->other_codes += got[i] != expected[i];
    of.total->packed += count;
    free(expected);
    return result;
}

static bool tangent_agrees(verdict *failure, hearing of, uint32_t code, const tangent_frame *got,
                           const tangent_frame *expected) {
    if (same_normal(got->t, expected->t) && got->w == expected->w)
        return true;
    const double angle = degrees_between(got->t, expected->t);
    const double allowed = tangent_tolerance(of.tangent_bits);
    of.total->other_floats++;
    of.total->largest_tangent_deg = fmax(of.total->largest_tangent_deg, angle);
    if (angle <= allowed && got->w == expected->w &&
        fabs(length_of(got->t) - 1) <= 2 * LENGTH_TOLERANCE)
        return true;
    *failure = verdict_of(
        FAILED,
        "%sfor code 0x%X the shader's %s gives the tangent %s, of length %.7g, and w = %g; the "
        "library gives %s and %g. That is %.3g degrees apart; expected %.3g at most. The normals "
        "are %s and %s",
        angle > allowed ? "the basis turns, as it does if decoders differ beside the pole "
                          "opposite `facing`: "
                        : "",
        code, of.function, show(got->t).text, length_of(got->t), got->w, show(expected->t).text,
        expected->w, angle, allowed, show(got->n).text, show(expected->n).text);
    return false;
}

verdict judge_frames(hearing of, const uint32_t *codes, const tangent_frame *got, size_t count) {
    npk_frame *format;
    npk_frame_open(&format, of.codec, of.tangent_bits, NULL);
    tangent_frame *expected = allocate(count, sizeof *expected);
    unpack_frames(format, expected, codes, count);
    verdict result = AGREES;
    for (size_t i = 0; i < count && normal_agrees(&result, of, codes[i], got[i].n, expected[i].n) &&
                       tangent_agrees(&result, of, codes[i], &got[i], &expected[i]);)
        i++;
    free(expected);
    npk_frame_close(format);
    return result;
}

/* The two codes may have different normals, so the angle is held to the tangent that was given. */
static bool angle_agrees(hearing of, const npk_frame *format, const tangent_frame *given,
                         uint32_t got) {
    uint32_t code;
    npk_tally tally = {0};
    tangent_frame back;
    pack_frames(format, &code, given, 1, &tally);
    unpack_frames(format, &back, &got, 1);
    const uint32_t span = normal_bits_of(of.codec);
    if (got >> span >> of.tangent_bits != code >> span >> of.tangent_bits)
        return false;
    if (npk_invalid_tangents(&tally))
        return got >> span == code >> span;
    /* Outside the domain, the decoded normal can lie along the tangent and magnify rounding. */
    const normal t = across_normal(guarded(of.codec, given->n), given->t);
    const double across = sin(degrees_between(t, back.n) * (M_PI / 180));
    return across < 1e-3 ||
           degrees_between(across_normal(back.n, t), back.t) <=
               ldexp(180, -(int)of.tangent_bits) + tangent_tolerance(of.tangent_bits) / across;
}

static bool frame_code_agrees(verdict *failure, hearing of, const npk_frame *format,
                              const tangent_frame *given, uint32_t got, uint32_t expected) {
    const uint32_t low = (1u << normal_bits_of(of.codec)) - 1;
    if (!code_agrees(failure, of, given->n, got & low, expected & low))
        return false;
    if (got == expected || angle_agrees(of, format, given, got))
        return true;
    *failure =
        verdict_of(FAILED,
                   "for the normal %s, the tangent %s and w = %g the shader's %s gives code "
                   "0x%X; the library gives 0x%X. Rounding does not explain that",
                   show(given->n).text, show(given->t).text, given->w, of.function, got, expected);
    return false;
}

verdict judge_frame_codes(hearing of, const tangent_frame *frames, const uint32_t *got,
                          size_t count) {
    npk_frame *format;
    npk_frame_open(&format, of.codec, of.tangent_bits, NULL);
    uint32_t *expected = allocate(count, sizeof *expected);
    pack_frames(format, expected, frames, count, NULL);
    verdict result = AGREES;
    for (size_t i = 0;
         i < count && frame_code_agrees(&result, of, format, &frames[i], got[i], expected[i]); i++)
        of.total->other_codes += got[i] != expected[i];
    of.total->packed += count;
    free(expected);
    npk_frame_close(format);
    return result;
}
