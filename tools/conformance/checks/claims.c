/* Checks that hold a codec to what it claims. */
#include "checks.h"

#include <math.h>

#include <tools/conformance/support/rare.h>

verdict check_error_claim(subject *tested) {
    const double claim = npk_codec_instance(tested->codec)->max_error_deg;
    const accuracy measured = hunted_accuracy(tested);
    if (claim == 0)
        return verdict_of(SKIPPED, "not claimed; the largest error measured is %.5g degrees",
                          measured.max_deg);
    if (measured.max_deg <= claim)
        return verdict_of(PASSED, "the largest error is %.5g degrees, and the claim %.5g",
                          measured.max_deg, claim);
    return verdict_of(FAILED,
                      "the error claim is too low: %s came back as %s, %.6g degrees off; expected "
                      "the claimed %.6g",
                      show(measured.worst).text,
                      show(round_trip_one(tested->codec, measured.worst)).text, measured.max_deg,
                      claim);
}

verdict check_tight_claim(subject *tested) {
    const double claim = npk_codec_instance(tested->codec)->max_error_deg;
    if (claim == 0)
        return verdict_of(SKIPPED, "not claimed");
    if (is_coarse_by_option(tested))
        return verdict_of(SKIPPED, COARSE_BY_OPTION);
    const double largest = hunted_accuracy(tested).max_deg;
    if (claim <= 2 * largest)
        return verdict_of(PASSED, "the claim is %.3g times the largest error", claim / largest);
    return verdict_of(WARNED,
                      "the claim of %.5g degrees is true but loose, since the largest error found "
                      "is %.5g; hosts that choose by the claim will pass this codec over",
                      claim, largest);
}

verdict check_axes(subject *tested) {
    static const normal axes[] = {{0, 0, 1},  {0, 0, -1}, {1, 0, 0},
                                  {-1, 0, 0}, {0, 1, 0},  {0, -1, 0}};
    if (!(npk_codec_instance(tested->codec)->claims & NPK_CLAIM_EXACT_AXES))
        return verdict_of(SKIPPED, "not claimed");
    const zone domain = domain_of(tested->codec);
    for (size_t i = 0; i < 2 * COUNT_OF(axes); i++) {
        const normal plain = axes[i / 2];
        /* Negating an axis gives the opposite one, with -0 for its zeros. */
        const normal axis = i % 2 ? (normal){-plain.x, -plain.y, -plain.z} : plain;
        const normal back = round_trip_one(tested->codec, axis);
        if (axis.z >= domain.z_min && axis.z <= domain.z_max &&
            (back.x != axis.x || back.y != axis.y || back.z != axis.z))
            return verdict_of(
                FAILED,
                "the axes are claimed to be exact, but %s came back as %s, %.4g degrees off",
                show(axis).text, show(back).text, degrees_between(axis, back));
    }
    return verdict_of(PASSED, "the axes come back exactly");
}

/* Random normals and then hard ones, each at a length that the guard passes. */
static verdict try_lengths(subject *tested, double limit, const char *cause) {
    enum { BATCH = 1024 };
    const sample all = test_normals(tested, domain_of(tested->codec));
    uint64_t seed = tested->settings->seed;
    normal given[BATCH], decoded[BATCH];
    for (size_t round = 0; round < (tested->is_first_form ? 32 : 3); round++) {
        for (size_t i = 0; i < BATCH; i++)
            given[i] = stretched(
                tested->codec, all.normals[(SAMPLE_RANDOM + round * BATCH + i - BATCH) % all.count],
                &seed);
        round_trip_in_blocks(tested->codec, decoded, given, BATCH);
        for (size_t i = 0; i < BATCH; i++)
            if (!(degrees_between(given[i], decoded[i]) <= limit))
                return verdict_of(FAILED, "%s %s came back as %s, %.4g degrees off; expected %.4g",
                                  cause, show(given[i]).text, show(decoded[i]).text,
                                  degrees_between(given[i], decoded[i]), limit);
    }
    return (verdict){.outcome = PASSED};
}

verdict check_near_unit(subject *tested) {
    if (takes_any_length(tested->codec))
        return verdict_of(SKIPPED, "it takes any length");
    const verdict found = try_lengths(tested, error_limit(tested) + SLACK_DEG,
                                      "the guard passes squared lengths within 2^-20 of 1, but");
    return found.outcome == PASSED ? verdict_of(PASSED, "so do normals of not quite unit length")
                                   : found;
}

verdict check_any_length(subject *tested) {
    if (!takes_any_length(tested->codec))
        return verdict_of(SKIPPED, "not claimed, or the core normalizes for this form");
    const verdict found = try_lengths(tested, error_limit(tested), "any length is claimed, but");
    return found.outcome == PASSED ? verdict_of(PASSED, "lengths from 2^-50 to 2^51 are no worse")
                                   : found;
}

#define BLEND_REACH_DEG 0.5

static int64_t field_value(npk_field field, uint32_t code) {
    const int64_t value = (code & field_mask(field)) >> field.shift;
    const bool is_signed = field.type == NPK_FIELD_SNORM || field.type == NPK_FIELD_INT;
    return is_signed && value >> (field.width - 1) ? value - (INT64_C(1) << field.width) : value;
}

/* What a texture filter would give halfway between two normals. */
static normal blend(const npk_codec *codec, const normal pair[2]) {
    const npk_instance *instance = npk_codec_instance(codec);
    normal result;
    if (instance->fields[0].type == NPK_FIELD_HALF) {
        float components[2][3] = {{0}};
        npk_encode(codec, components[0], sizeof *components, &pair->x, 0, 2, NULL);
        for (size_t c = 0; c < 3; c++)
            components[0][c] = (components[0][c] + components[1][c]) / 2;
        npk_decode(codec, &result.x, 0, components[0], 0, 1);
        return result;
    }
    uint32_t codes[2], blended = 0;
    pack_codes(codec, codes, pair, 2);
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const npk_field field = instance->fields[i];
        const int64_t sum = field_value(field, codes[0]) + field_value(field, codes[1]);
        blended |= (uint32_t)(sum / 2) << field.shift & field_mask(field);
    }
    unpack_codes(codec, &result, &blended, 1);
    return result;
}

static bool blends_well(subject *tested, const normal pair[2], verdict *failure) {
    const double limit = 4 * BLEND_REACH_DEG + 3 * error_limit(tested);
    const normal between = blend(tested->codec, pair);
    if (degrees_between(between, pair[0]) <= limit)
        return true;
    *failure = verdict_of(FAILED,
                          "filtering is claimed, but the codes of %s and %s blend to %s, %.4g "
                          "degrees away; expected %.4g at most",
                          show(pair[0]).text, show(pair[1]).text, show(between).text,
                          degrees_between(between, pair[0]), limit);
    return false;
}

/* A great circle crosses any long seam, wherever that lies. */
static bool blends_along_a_circle(subject *tested, zone within, uint64_t *seed, verdict *failure) {
    enum { STEPS = 360 };
    normal ends[2], pair[2] = {{0, 0, 2}, {0, 0, 2}};
    random_normals(ends, 2, within, seed);
    const normal a = ends[0], b = ends[1];
    const double along = (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
    const normal across = unit_normal(b.x - along * a.x, b.y - along * a.y, b.z - along * a.z);
    for (int step = 0; step <= STEPS; step++) {
        const double c = cos(2 * M_PI * step / STEPS), s = sin(2 * M_PI * step / STEPS);
        pair[0] = pair[1];
        pair[1] =
            unit_normal(c * a.x + s * across.x, c * a.y + s * across.y, c * a.z + s * across.z);
        if (fminf(pair[0].z, pair[1].z) >= within.z_min &&
            fmaxf(pair[0].z, pair[1].z) <= within.z_max && !blends_well(tested, pair, failure))
            return false;
    }
    return true;
}

verdict check_filterable(subject *tested) {
    const npk_instance *instance = npk_codec_instance(tested->codec);
    if (!(instance->claims & (NPK_CLAIM_FILTERABLE | NPK_CLAIM_FILTERABLE_FRONT)))
        return verdict_of(SKIPPED, "not claimed");
    if (instance->field_count < 2)
        return verdict_of(FAILED, "filtering is claimed, but the code has no fields to blend");
    zone within = domain_of(tested->codec);
    if (!(instance->claims & NPK_CLAIM_FILTERABLE))
        within = npk_codec_request(tested->codec)->facing > 0 ? (zone){fmaxf(within.z_min, 0), 1}
                                                              : (zone){-1, fminf(within.z_max, 0)};
    const sample all = test_normals(tested, within);
    uint64_t seed = tested->settings->seed;
    verdict result = verdict_of(PASSED, "blended codes stay near their normals");
    for (size_t i = SAMPLE_RANDOM; i < all.count; i += 3) {
        const normal pair[] = {normal_near(all.normals[i], BLEND_REACH_DEG, within, &seed),
                               normal_near(all.normals[i], BLEND_REACH_DEG, within, &seed)};
        if (!blends_well(tested, pair, &result))
            return result;
    }
    for (int circles = tested->is_first_form ? 64 : 4;
         circles && blends_along_a_circle(tested, within, &seed, &result);)
        circles--;
    return result;
}
