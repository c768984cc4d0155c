/* Checks of what a codec says of its codes: their fields, and the spare one. */
#include "checks.h"

#include <math.h>
#include <stdlib.h>

#include <tools/conformance/support/rare.h>

enum { BATCH = 1024 };

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* How far a normal typically moves as the field goes up to this value from the one below. */
static double step_to(const subject *tested, npk_field field, uint32_t value) {
    enum { COUNT = 33 };
    uint32_t codes[2][COUNT];
    normal decoded[2][COUNT];
    double steps[COUNT];
    pack_codes(tested->codec, codes[0], test_normals(tested, domain_of(tested->codec)).normals,
               COUNT);
    for (uint32_t k = 2; k--;) {
        for (size_t i = 0; i < COUNT; i++)
            codes[k][i] = (codes[0][i] & ~field_mask(field)) |
                          ((value - k) << field.shift & field_mask(field));
        unpack_codes(tested->codec, decoded[k], codes[k], COUNT);
    }
    for (size_t i = 0; i < COUNT; i++)
        steps[i] = degrees_between(decoded[0][i], decoded[1][i]);
    qsort(steps, COUNT, sizeof *steps, compare_doubles);
    return steps[COUNT / 2];
}

/* A field may jump in its middle, but not if it is smooth where its type says that it wraps. */
static verdict try_sign(const subject *tested, npk_field field, uint32_t index) {
    const bool is_signed = field.type == NPK_FIELD_SNORM || field.type == NPK_FIELD_INT;
    const uint32_t top_bit = 1u << (field.width - 1);
    const uint32_t middle = is_signed ? 0 : top_bit, wrap = middle ^ top_bit;
    const double usual = fmax(step_to(tested, field, wrap + 2), step_to(tested, field, wrap - 2));
    const double jump = step_to(tested, field, middle);
    if (usual > 0 && jump > 5 * usual && step_to(tested, field, wrap) < 2.5 * usual &&
        jump > 5 * fmax(step_to(tested, field, middle + 3), step_to(tested, field, middle - 3)))
        return verdict_of(FAILED,
                          "field %u is declared %ssigned, but reads as %ssigned: normals jump by "
                          "%.3g degrees in the middle of its range, and by none between its ends",
                          index, is_signed ? "" : "un", is_signed ? "un" : "", jump);
    return (verdict){.outcome = PASSED};
}

verdict check_fields(subject *tested) {
    const npk_instance *instance = npk_codec_instance(tested->codec);
    const uint32_t bits = npk_codec_request(tested->codec)->bits;
    if (!instance->quantizer)
        return verdict_of(SKIPPED, "the standard quantizer writes the codes");
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const npk_field field = instance->fields[i];
        if (field.type == NPK_FIELD_HALF && field.width != 16)
            return verdict_of(FAILED, "field %u is a half of %u bits; expected 16", i, field.width);
        const bool has_order = field.type != NPK_FIELD_HALF && field.width >= 4 &&
                               (field.type != NPK_FIELD_UINT || instance->field_count > 1);
        const verdict found = has_order ? try_sign(tested, field, i) : (verdict){.outcome = PASSED};
        if (found.outcome != PASSED)
            return found;
    }
    const double best = BOUND_MEAN_RATIO * bound_degrees(bits, domain_of(tested->codec));
    if (accuracy_of(tested).mean_deg < 0.95 * best)
        return verdict_of(FAILED,
                          "the fields hold more than %u bits: the mean error is %.4g degrees, and "
                          "so many codes allow %.4g at best",
                          bits, accuracy_of(tested).mean_deg, best);
    return verdict_of(PASSED, "the fields read as their types say");
}

static bool writes_spare(const subject *tested, const normal *normals, size_t count,
                         verdict *failure) {
    const uint32_t spare = npk_codec_instance(tested->codec)->spare_code;
    uint32_t codes[BATCH];
    for (size_t i = 0; i < count; i++) {
        if (i % BATCH == 0)
            pack_codes(tested->codec, codes, normals + i, count - i < BATCH ? count - i : BATCH);
        if (codes[i % BATCH] == spare) {
            *failure =
                verdict_of(FAILED,
                           "%s packs to 0x%X, which is named as the spare code; a host would "
                           "read it as \"no normal\"",
                           show(normals[i]).text, spare);
            return true;
        }
    }
    return false;
}

/* If any normal gets the code, it is likely one near what the code decodes to; or else one that
 * overflows, at a pole or outside the domain. */
verdict check_spare_code(subject *tested) {
    const npk_instance *instance = npk_codec_instance(tested->codec);
    if (!instance->has_spare_code)
        return verdict_of(SKIPPED, "this form has none");
    verdict result = verdict_of(PASSED, "packing never writes 0x%X", instance->spare_code);
    const sample all = test_normals(tested, WHOLE_SPHERE);
    uint64_t seed = tested->settings->seed;
    normal centre, normals[BATCH];
    unpack_codes(tested->codec, &centre, &instance->spare_code, 1);
    if (writes_spare(tested, all.normals, all.count, &result) ||
        writes_spare(tested, &centre, 1, &result))
        return result;
    const bool is_safe_by_the_core =
        !instance->quantizer && npk_codec_request(tested->codec)->storage == NPK_STORAGE_SNORM;
    for (size_t round = 0; round < (is_safe_by_the_core ? 1 : 8); round++) {
        for (size_t i = 0; i < BATCH; i++)
            normals[i] = normal_near(centre, ldexp(30, -(int)(i % 24)), WHOLE_SPHERE, &seed);
        if (writes_spare(tested, normals, BATCH, &result))
            break;
        random_normals(normals, BATCH, WHOLE_SPHERE, &seed);
        if (writes_spare(tested, normals, BATCH, &result))
            break;
        for (size_t i = 0; i < BATCH; i++)
            normals[i] =
                stretched(tested->codec, all.normals[SAMPLE_RANDOM + round * BATCH + i], &seed);
        if (writes_spare(tested, normals, BATCH, &result))
            break;
    }
    return result;
}
