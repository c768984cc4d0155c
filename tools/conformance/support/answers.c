#include "answers.h"

#include <string.h>

#include <normpack/kernels.h>
#include <tools/base/digest.h>

#include "rare.h"
#include "world.h"

const normal *questions(const subject *tested) {
    return test_normals(tested, WHOLE_SPHERE).normals + SAMPLE_RANDOM - PART / 2;
}

static void compare_with_kernels(const npk_codec *codec, answer *answers, const normal *normals,
                                 size_t count) {
    const size_t size = npk_codec_code_size(codec);
    char codes[PART * sizeof(uint32_t)];
    normal decoded[PART];
    npk_pack(codec, codes, 0, &normals->x, 0, count, NULL);
    npk_unpack(codec, &decoded->x, 0, codes, 0, count);
    for (size_t i = 0; i < count; i++)
        answers[i].kernels_differ = memcmp(codes + i * size, &answers[i].code, size) != 0 ||
                                    !same_normal(decoded[i], answers[i].decoded);
}

void answer_all(const npk_codec *codec, answer *answers, const normal *normals, size_t count,
                size_t batch) {
    memset(answers, 0, count * sizeof *answers);
    for (size_t done = 0; done < count; done += batch) {
        const size_t part = count - done < batch ? count - done : batch;
        answer *at = answers + done;
        uint32_t codes[PART];
        normal decoded[PART];
        pack_codes(codec, codes, normals + done, part);
        unpack_codes(codec, decoded, codes, part);
        for (size_t i = 0; i < part; i++)
            at[i] = (answer){codes[i], .decoded = decoded[i]};
        if (part >= NPK_KERNEL_GROUP && npk_codec_extension(codec, NPK_EXTENSION_KERNELS))
            compare_with_kernels(codec, at, normals + done, part);
    }
}

verdict compare_answers(const answer *got, const answer *expected, const normal *normals,
                        size_t count, const char *when) {
    for (size_t i = 0; i < count; i++)
        if (got[i].code != expected[i].code || !same_normal(got[i].decoded, expected[i].decoded))
            return verdict_of(FAILED, "%s, %s gave code 0x%X and %s; expected 0x%X and %s", when,
                              show(normals[i]).text, got[i].code, show(got[i].decoded).text,
                              expected[i].code, show(expected[i].decoded).text);
    for (size_t i = 0; i < count; i++)
        if (got[i].kernels_differ || expected[i].kernels_differ)
            return verdict_of(FAILED, "%s, the kernels and the block functions differed for %s",
                              when, show(normals[i]).text);
    return (verdict){.outcome = PASSED};
}

uint64_t fingerprint(const subject *tested, const npk_codec *codec) {
    normal normals[PART];
    uint32_t codes[PART];
    uint64_t seed = tested->settings->seed;
    border_normals(normals, PART, codec, seed);
    const uint64_t hash = with_bytes(1, normals, sizeof normals);
    for (size_t i = 0; i < PART; i++)
        codes[i] = rare_code(codec, &seed);
    unpack_codes(codec, normals, codes, PART);
    return with_bytes(hash, normals, sizeof normals);
}

void fill_sheet(answer_sheet *sheet, const subject *tested, const npk_codec *codec,
                bool wants_fingerprint) {
    memset(sheet, 0, sizeof *sheet);
    if (!codec)
        return;
    sheet->has_opened = true;
    sheet->claims_same_bits = claims_same_bits(codec);
    sheet->fingerprint = wants_fingerprint ? fingerprint(tested, codec) : 0;
    answer_all(codec, sheet->at, questions(tested), PART, PART);
}

verdict compare_sheets(const subject *tested, const answer_sheet *got, const answer_sheet *expected,
                       const char *when) {
    const verdict found = compare_answers(got->at, expected->at, questions(tested), PART, when);
    if (found.outcome == PASSED && got->fingerprint != expected->fingerprint)
        return verdict_of(FAILED, "%s, a border between codes moved, or a rare code's normal did",
                          when);
    return found;
}

typedef struct {
    const second_process *asked;
    answer_sheet *next;
} inquiry;

static void answer_forms(void *context) {
    const second_process *asked = ((const inquiry *)context)->asked;
    if (asked->prepare)
        asked->prepare(asked->how);
    for (size_t i = 0; i < asked->count; i++) {
        npk_codec *codec = open_form(asked->tested, asked->forms[i]);
        answer_sheet sheet;
        fill_sheet(&sheet, asked->tested, codec, i < asked->fingerprints);
        npk_codec_close(codec);
        snprintf(sheet.variable, sizeof sheet.variable, "%s", last_variable_read());
        send_to_parent(&sheet, sizeof sheet);
    }
}

static void take_sheet(void *context, const void *message, size_t size) {
    memcpy(((inquiry *)context)->next++, message, size);
    still_working();
}

child_end answer_elsewhere(answer_sheet *sheets, const second_process *asked) {
    memset(sheets, 0, asked->count * sizeof *sheets);
    return run_child(&(child_job){answer_forms, take_sheet, &(inquiry){asked, sheets},
                                  asked->tested->settings->patience});
}

size_t forms_to_try(const subject *tested, size_t few) {
    size_t count = 0;
    while (tested->forms[count] && (count < few || !tested->opens_slowly))
        count++;
    return count;
}
