/* Checks that a normal's result depends on that normal alone, and not on the instruction set. */
#include "checks.h"

#include <math.h>

#include <tools/conformance/support/answers.h>
#include <tools/conformance/support/rare.h>

/* One odd item may send its neighbours down another branch. */
static verdict beside_rare_inputs(const subject *tested, const answer *expected) {
    const normal *normals = questions(tested);
    uint64_t seed = tested->settings->seed;
    normal mixed[PART], components[PART], plain[PART], decoded[PART];
    uint32_t codes[PART];
    answer got[PART];
    npk_encode(tested->codec, &components->x, sizeof *components, &normals->x, 0, PART, NULL);
    npk_decode(tested->codec, &plain->x, 0, &components->x, sizeof *components, PART);
    for (size_t i = 0; i < PART; i++) {
        const bool is_rare = i % 4 == 1;
        mixed[i] = is_rare ? stretched(tested->codec, normals[PART - i], &seed) : normals[i];
        codes[i] = is_rare ? rare_code(tested->codec, &seed) : expected[i].code;
        if (is_rare)
            components[i] =
                (normal){rare_component(&seed), rare_component(&seed), rare_component(&seed)};
    }
    answer_all(tested->codec, got, mixed, PART, PART);
    unpack_codes(tested->codec, decoded, codes, PART);
    npk_decode(tested->codec, &mixed->x, 0, &components->x, sizeof *components, PART);
    for (size_t i = 0; i < PART; i += 2) {
        got[i].decoded = decoded[i];
        const verdict found =
            compare_answers(got + i, expected + i, normals + i, 1, "beside extreme inputs");
        if (found.outcome != PASSED)
            return found;
        if (!same_normal(mixed[i], plain[i]))
            return verdict_of(FAILED,
                              "beside extreme components, those of %s decode to %s; expected %s",
                              show(normals[i]).text, show(mixed[i]).text, show(plain[i]).text);
    }
    return (verdict){.outcome = PASSED};
}

verdict check_independent(subject *tested) {
    static const struct {
        size_t skip, batch;
        const char *when;
    } ways[] = {{0, PART, "asked a second time"},
                {1, PART, "one place earlier in the batch"},
                {16, PART, "16 places earlier in the batch"},
                {0, 48, "in batches of 48"},
                {0, 7, "in batches of 7"},
                {PART - 64, 1, "alone in its batch"}};
    answer expected[PART], got[PART];
    const normal *normals = questions(tested);
    answer_all(tested->codec, expected, normals, PART, PART);
    verdict result = {.outcome = PASSED};
    for (size_t i = 0; i < COUNT_OF(ways) && result.outcome == PASSED; i++) {
        const size_t skip = ways[i].skip;
        answer_all(tested->codec, got, normals + skip, PART - skip, ways[i].batch);
        result = compare_answers(got, expected + skip, normals + skip, PART - skip, ways[i].when);
    }
    if (result.outcome == PASSED)
        result = beside_rare_inputs(tested, expected);
    if (result.outcome != PASSED)
        return verdict_of(FAILED, "a result depends on more than its own normal: %s",
                          result.message);
    return verdict_of(PASSED, "results do not depend on batch size, position or earlier calls");
}

static verdict same_decoding(const subject *tested, const char *when) {
    uint64_t seed = tested->settings->seed;
    uint32_t codes[PART];
    normal got[PART], expected[PART];
    for (int round = 0; round < 16; round++) {
        for (size_t i = 0; i < PART; i++)
            codes[i] = round < 4 ? rare_code(tested->codec, &seed) : (uint32_t)random_bits(&seed);
        unpack_codes(tested->codec, got, codes, PART);
        unpack_codes(tested->best, expected, codes, PART);
        for (size_t i = 0; i < PART; i++)
            if (!same_normal(got[i], expected[i]))
                return verdict_of(FAILED, "%s, code 0x%X gave %s; expected %s", when,
                                  codes[i] & layout_mask(tested->codec), show(got[i]).text,
                                  show(expected[i]).text);
    }
    return verdict_of(PASSED, "every instruction set gives the same codes and floats");
}

static verdict same_answers(const subject *tested, sample all, const char *when) {
    answer expected[PART], got[PART];
    verdict result = {.outcome = PASSED};
    for (size_t done = 0; done < all.count && result.outcome == PASSED; done += PART) {
        const size_t count = all.count - done < PART ? all.count - done : PART;
        answer_all(tested->best, expected, all.normals + done, count, PART);
        answer_all(tested->codec, got, all.normals + done, count, PART);
        result = compare_answers(got, expected, all.normals + done, count, when);
    }
    return result;
}

verdict check_same_bits(subject *tested) {
    static const char when[] = "held against the best instruction set";
    if (!claims_same_bits(tested->codec))
        return verdict_of(SKIPPED, "not claimed");
    if (tested->codec == tested->best)
        return verdict_of(SKIPPED, "there is only one instruction set");
    verdict result = same_answers(tested, test_normals(tested, WHOLE_SPHERE), when);
    normal borders[BORDER_MAX];
    const size_t count = tested->is_first_form ? BORDER_MAX : 256;
    /* Found alike on any form, so that checking it alone shows the same. */
    for (size_t done = 0; done < count; done += 256)
        border_normals(borders + done, 256, tested->best, tested->settings->seed + done);
    if (result.outcome == PASSED)
        result = same_answers(tested, (sample){borders, count},
                              "likely a fused multiply-add, or another rounding of ties: held "
                              "against the best instruction set");
    return result.outcome == PASSED ? same_decoding(tested, when) : result;
}

/* Without the claim, last bits may differ, and more where the decoder is steep. */
verdict check_same_format(subject *tested) {
    if (tested->codec == tested->best)
        return verdict_of(SKIPPED, "there is only one instruction set");
    const zone domain = domain_of(tested->codec), best = domain_of(tested->best);
    if (!has_same_layout(tested->codec, tested->best) || domain.z_min != best.z_min ||
        domain.z_max != best.z_max)
        return verdict_of(FAILED, "the layout, spare code or domain is not that of the best "
                                  "instruction set, so stored codes change their meaning");
    const normal *normals = test_normals(tested, domain).normals + SAMPLE_RANDOM - PART / 2;
    uint32_t codes[PART];
    normal got[PART], expected[PART];
    pack_codes(tested->best, codes, normals, PART);
    unpack_codes(tested->codec, got, codes, PART);
    unpack_codes(tested->best, expected, codes, PART);
    const double near = fmax(2e-4, accuracy_of(tested).mean_deg / 20);
    for (size_t i = 0, beyond = 0; i < PART; i++) {
        const double apart = degrees_between(got[i], expected[i]);
        beyond += i < PART / 2 && apart > near;
        if (apart > near + 2 * error_limit(tested) || beyond > PART / 100)
            return verdict_of(FAILED,
                              "stored codes change their meaning between machines: code 0x%X gives "
                              "%s, but %s on the best instruction set, %.3g degrees away",
                              codes[i], show(got[i]).text, show(expected[i]).text, apart);
    }
    return verdict_of(PASSED, "codes mean the same on every instruction set");
}
