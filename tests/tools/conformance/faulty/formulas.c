/* Codecs whose mathematics or claims are wrong, each in one way. */
#include <string.h>

#include "sound.h"

SOUND_SCHEME(sound, sound_open, .widths = NPK_WIDTHS_EVEN, .storages = NPK_STORAGE_ALL);

FAULTY_ENCODE(nan_at_pole) {
    EACH_ITEM {
        const float radius = sqrtf(x[i] * x[i] + y[i] * y[i]);
        u[i] *= radius / radius;
    }
}

FAULTY_ENCODE(sign_of_zero) {
    EACH_ITEM {
        u[i] = x[i] == 0 ? 0 : u[i];
        v[i] = y[i] == 0 ? 0 : v[i];
    }
}

FAULTY_DECODE(one_code_is_nan) {
    EACH_ITEM if (lrintf(u[i] * 127) == -101 && lrintf(v[i] * 127) == 77 &&
                  fabsf(u[i] * 127 + 101) < 1e-4f) z[i] = NAN;
}

FAULTY_DECODE(not_unit) { EACH_ITEM z[i] *= 1.0001f; }

FAULTY_DECODE(overflows) { EACH_ITEM x[i] += 0 * (u[i] * u[i]); }

FAULTY_SCHEME(inexact_axes, .widths = NPK_WIDTH(16), .storages = NPK_STORAGE_UNORM) {
    instance->claims = NPK_CLAIM_EXACT_AXES;
    return NULL;
}

FAULTY_QUANTIZE(truncates) {
    EACH_ITEM codes[i] = two_bytes(floorf(u[i] * 127), floorf(v[i] * 127));
}

WITH_QUANTIZER(truncates_openly, NPK_FLAW_TRUNCATES | NPK_FLAW_DRIFTS, truncates_block,
               sound_dequantize)

/* It rounds, but one code in 32 decodes into the next cell. */
FAULTY_QUANTIZE(drifts) {
    EACH_ITEM if (lrintf(v[i] * 127) % 32 == 1 && fabsf(u[i]) < 0.99f &&
                  fabsf(u[i] * 127 - rintf(u[i] * 127)) < 0.01f) codes[i] =
        two_bytes(rintf(u[i] * 127) + 1, rintf(v[i] * 127));
}

/* The decoder clamps, so the scale shows what an unclamped -128/127 would do. */
static void dequantize_beyond(DEQUANTIZE_PARAMETERS) {
    sound_dequantize(state, count, codes, u, v, w);
    EACH_ITEM u[i] = u[i] < -1 ? -2 - u[i] : u[i];
}

WITH_QUANTIZER(lowest_snorm, 0, sound_quantize, dequantize_beyond)

static const void *golden_of_old(SPARE const void *state, const char *id) {
    static const npk_golden_vector vectors[] = {{"version=1,bits=16", {0, 0, -1}, 0, {0, 0, -1}},
                                                {0}};
    static const npk_golden golden = {sizeof golden, vectors, NULL};
    return strcmp(id, NPK_EXTENSION_GOLDEN) == 0 ? &golden : NULL;
}

FAULTY_OPEN(changed_bytes) {
    instance->extension = golden_of_old;
    return NULL;
}

FAULTY_OPEN(above_claim) {
    instance->max_error_deg = 0.94; /* random samples seldom come this close to the 0.957 */
    return NULL;
}

FAULTY_SCHEME(above_claim_at_one_width, .widths = NPK_WIDTHS_EVEN, .storages = NPK_STORAGE_ALL) {
    if (request->bits == 22 && request->storage == NPK_STORAGE_UNORM)
        instance->max_error_deg /= 2;
    return NULL;
}

FAULTY_ENCODE(above_claim_at_pole) { EACH_ITEM if (z[i] > 0.99999f) u[i] += 0.02f; }

FAULTY_ENCODE(above_claim_on_one_isa) {
    if (((const npk_request *)state)->isas == NPK_ISA_SCALAR)
        EACH_ITEM u[i] += 0.001f;
}

FAULTY_OPEN(loose_claim) {
    instance->max_error_deg = 45;
    return NULL;
}

FAULTY_ENCODE(ignores_input) { EACH_ITEM u[i] = v[i] = 0; }

FAULTY_OPEN(not_filterable) {
    instance->claims = NPK_CLAIM_FILTERABLE;
    return NULL;
}

static void encode_units_only(ENCODE_PARAMETERS) {
    sound_encode(state, count, x, y, z, u, v, w);
    EACH_ITEM u[i] = fabsf(x[i]) > 2 ? 1 : u[i];
}

FAULTY_OPEN(needs_unit_length) {
    static const npk_encoder encoder = {sizeof encoder, encode_units_only};
    instance->encoder = &encoder;
    instance->claims = NPK_CLAIM_ANY_LENGTH;
    return NULL;
}

static void decode_an_ulp_off(DECODE_PARAMETERS) {
    sound_decode(state, count, u, v, w, x, y, z);
    EACH_ITEM z[i] = nextafterf(z[i], 0);
}

FAULTY_OPEN(different_bits) {
    static const npk_decoder decoder = {sizeof decoder, decode_an_ulp_off};
    if (request->isas == NPK_ISA_SCALAR)
        instance->decoder = &decoder;
    instance->claims = NPK_CLAIM_SAME_BITS;
    return NULL;
}

static const npk_quantizer rounding_only = {sizeof rounding_only, sound_quantize, sound_dequantize};

FAULTY_OPEN(ignores_precise) {
    use_quantizer(instance, &rounding_only);
    return NULL;
}

FAULTY_SCHEME(ignores_storage, .widths = NPK_WIDTH(16),
              .storages = NPK_STORAGE_SNORM | NPK_STORAGE_UNORM) {
    use_quantizer(instance, &rounding_only);
    return request->precise ? "it only rounds" : NULL;
}

/* The same with no claim of its error, so that nothing else gives it away. */
#define UNCLAIMED(id)                                                                              \
    FAULTY_OPEN(id##_unclaimed) {                                                                  \
        id##_open(request, instance);                                                              \
        instance->max_error_deg = 0;                                                               \
        return NULL;                                                                               \
    }

FAULTY_ENCODE(gap_in_z) { EACH_ITEM if (z[i] > -0.37171f && z[i] < -0.3717f) u[i] = v[i] = 0; }
FAULTY_ENCODE(gap_in_x) {
    EACH_ITEM if (x[i] > 0.6123f && x[i] < 0.61231f && z[i] < 0) v[i] *= 0.9f;
}
UNCLAIMED(gap_in_x)

FAULTY_ENCODE(mirrored_patch) {
    EACH_ITEM if (fabsf(x[i] - 0.35f) < 0.03f && fabsf(y[i] - 0.52f) < 0.03f) u[i] = -u[i];
}
UNCLAIMED(mirrored_patch)

FAULTY_DECODE(gap_between_codes) { EACH_ITEM if (v[i] > 0.3031f && v[i] < 0.30311f) x[i] = 0; }

FAULTY_QUANTIZE(biased) {
    EACH_ITEM codes[i] = two_bytes(floorf(u[i] * 127 + 0.3f), rintf(v[i] * 127));
}
FAULTY_QUANTIZE(biased_inwards) {
    EACH_ITEM codes[i] =
        two_bytes(u[i] * 127 + copysignf(0.3f, u[i]), v[i] * 127 + copysignf(0.3f, v[i]));
}

FAULTY_SCHEME(wrong_when_turned, .widths = NPK_WIDTH(16) | NPK_WIDTH(20),
              .storages = NPK_STORAGE_SNORM) {
    if (request->facing < 0 && request->bits == 20)
        instance->max_error_deg /= 2;
    return NULL;
}

static const npk_option gain = {
    sizeof gain, NPK_OPTION_REAL, "gain", "moves the claim", 1, 0.01, 100, NULL};
static const npk_option *const with_gain[] = {&gain, NULL};

FAULTY_SCHEME(wrong_at_an_end, PLAIN_FORM, .options = with_gain) {
    instance->max_error_deg /= request->options[0] == 100 ? 2 : 1;
    return NULL;
}

FAULTY_SCHEME(wrong_in_between, PLAIN_FORM, .options = with_gain) {
    instance->max_error_deg /= request->options[0] > 30 && request->options[0] < 80 ? 2 : 1;
    return NULL;
}

FAULTY_SCHEME(wrong_when_narrow, .widths = NPK_WIDTH(10) | NPK_WIDTH(16),
              .storages = NPK_STORAGE_SNORM, .options = with_gain) {
    instance->claims = request->options[0] == 100 && request->bits == 10 ? NPK_CLAIM_FILTERABLE : 0;
    return NULL;
}

#define WITH_GOLDEN(id, vector_options, digest_options)                                            \
    static const void *id##_extension(SPARE const void *state, const char *wanted) {               \
        static const npk_golden_vector vectors[] = {{vector_options, {0, 0, 1}, 0, {0, 0, 1}},     \
                                                    {0}};                                          \
        static const npk_golden_digest digests[] = {{digest_options, 1}, {0}};                     \
        static const npk_golden golden = {sizeof golden, vectors, digests};                        \
        return strcmp(wanted, NPK_EXTENSION_GOLDEN) == 0 ? &golden : NULL;                         \
    }                                                                                              \
    FAULTY_OPEN(id) {                                                                              \
        instance->extension = id##_extension;                                                      \
        return NULL;                                                                               \
    }

WITH_GOLDEN(empty_golden, NULL, NULL)
WITH_GOLDEN(idle_digest, NULL, "version=1,bits=16")
WITH_GOLDEN(lost_version, "version=3,bits=16", NULL)

FAULTY_ENCODE(nan_beyond_one) { EACH_ITEM u[i] += 0 * sqrtf(1 - z[i] * z[i]); }
FAULTY_ENCODE(wraps_beyond_one) { EACH_ITEM u[i] += z[i] > 1 ? 0.5f : 0; }

static void dequantize_to_infinity(DEQUANTIZE_PARAMETERS) {
    sound_dequantize(state, count, codes, u, v, w);
    EACH_ITEM u[i] = u[i] < -1 ? -INFINITY : u[i];
}

WITH_QUANTIZER(infinite_when_unwritten, 0, sound_quantize, dequantize_to_infinity)

FAULTY_DECODE(too_wide) { EACH_ITEM z[i] = fabsf(z[i]); }

FAULTY_OPEN(wrong_sign) {
    use_quantizer(instance, &rounding_only);
    instance->fields[1].type = NPK_FIELD_UNORM;
    return request->precise ? "it only rounds" : NULL;
}

FAULTY_SCHEME(ignores_width, .widths = NPK_WIDTH(12) | NPK_WIDTH(16)) {
    use_quantizer(instance, &rounding_only);
    return request->precise ? "it only rounds" : NULL;
}

/* In unorm, the corner is the back pole. */
FAULTY_SCHEME(writes_its_spare, .widths = NPK_WIDTH(16), .storages = NPK_STORAGE_UNORM) {
    if (NPK_HAS(npk_instance, instance, spare_code))
        instance->has_spare_code = 1;
    return NULL;
}

static void encode_swapped(ENCODE_PARAMETERS) { sound_encode(state, count, x, y, z, v, u, w); }
static void decode_swapped(DECODE_PARAMETERS) { sound_decode(state, count, v, u, w, x, y, z); }

#define SWAPPED_IF(id, condition)                                                                  \
    FAULTY_OPEN(id) {                                                                              \
        static const npk_encoder encoder = {sizeof encoder, encode_swapped};                       \
        static const npk_decoder decoder = {sizeof decoder, decode_swapped};                       \
        if (condition) {                                                                           \
            instance->encoder = &encoder;                                                          \
            instance->decoder = &decoder;                                                          \
        }                                                                                          \
        return NULL;                                                                               \
    }

SWAPPED_IF(other_format, request->isas == NPK_ISA_SCALAR)
SWAPPED_IF(other_decoder, request->precise)
SWAPPED_IF(looks_at_facing, request->facing < 0)

static const npk_option turns = {sizeof turns, NPK_OPTION_INT, "turns", "swaps", 0, 0, 2, NULL};
static const npk_option *const with_turns[] = {&turns, NULL};

FAULTY_SCHEME(idle_value, PLAIN_FORM, .options = with_turns) {
    static const npk_request swapping = {.bits = 16, .precise = 1};
    return request->options[0] == 1 ? other_decoder_open(&swapping, instance) : NULL;
}

NPK_PLUGIN(formulas, &idle_value, &nan_beyond_one, &wraps_beyond_one, &infinite_when_unwritten,
           &too_wide, &wrong_sign, &ignores_width, &writes_its_spare, &other_format, &other_decoder,
           &looks_at_facing, &gap_in_z, &gap_in_x, &gap_in_x_unclaimed, &mirrored_patch,
           &mirrored_patch_unclaimed, &gap_between_codes, &biased, &biased_inwards,
           &wrong_when_turned, &wrong_at_an_end, &wrong_when_narrow, &wrong_in_between,
           &empty_golden, &idle_digest, &lost_version, &sound, &nan_at_pole, &sign_of_zero,
           &one_code_is_nan, &not_unit, &overflows, &inexact_axes, &truncates, &truncates_openly,
           &drifts, &lowest_snorm, &changed_bytes, &above_claim, &above_claim_at_one_width,
           &above_claim_at_pole, &above_claim_on_one_isa, &loose_claim, &ignores_input,
           &not_filterable, &needs_unit_length, &different_bits, &ignores_precise,
           &ignores_storage);
