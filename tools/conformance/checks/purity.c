/* Checks that a normal's result depends on that normal alone. */
#include "checks.h"

#include <tools/conformance/support/answers.h>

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
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const size_t skip = ways[i].skip;
        answer_all(tested->codec, got, normals + skip, PART - skip, ways[i].batch);
        const verdict result =
            compare_answers(got, expected + skip, normals + skip, PART - skip, ways[i].when);
        if (result.outcome != PASSED)
            return verdict_of(FAILED, "a result depends on more than its own normal: %s",
                              result.message);
    }
    return verdict_of(PASSED, "results do not depend on batch size, position or earlier calls");
}

static verdict same_decoding(const subject *tested, const char *when) {
    uint64_t seed = tested->settings->seed;
    uint32_t codes[PART];
    normal got[PART], expected[PART];
    for (int round = 0; round < 16; round++) {
        for (size_t i = 0; i < PART; i++)
            codes[i] = (uint32_t)random_bits(&seed);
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

verdict check_same_bits(subject *tested) {
    static const char when[] = "held against the best instruction set";
    if (!(npk_codec_instance(tested->codec)->claims & NPK_CLAIM_SAME_BITS))
        return verdict_of(SKIPPED, "not claimed");
    if (tested->codec == tested->best)
        return verdict_of(SKIPPED, "there is only one instruction set");
    const sample all = test_normals(tested, WHOLE_SPHERE);
    answer expected[PART], got[PART];
    for (size_t done = 0; done < all.count; done += PART) {
        const size_t count = all.count - done < PART ? all.count - done : PART;
        answer_all(tested->best, expected, all.normals + done, count, PART);
        answer_all(tested->codec, got, all.normals + done, count, PART);
        const verdict result = compare_answers(got, expected, all.normals + done, count, when);
        if (result.outcome != PASSED)
            return result;
    }
    return same_decoding(tested, when);
}
