/* Checks that what a codec says of itself is well formed, and so. */
#include "checks.h"

#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/kernels.h>
#include <normpack/shader.h>
#include <tools/base/target.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>

static bool is_one_line(const char *text) {
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), earlier = uselocale(utf8);
    bool is_valid = !utf8 || mbstowcs(NULL, text, 0) != (size_t)-1;
    uselocale(earlier);
    if (utf8)
        freelocale(utf8);
    for (; *text; text++)
        is_valid &= (unsigned char)*text >= ' ' && *text != 0x7F;
    return is_valid;
}

verdict check_description(subject *tested) {
    const npk_scheme *scheme = npk_codec_scheme(tested->codec);
    const npk_instance *instance = npk_codec_instance(tested->codec);
    if (tested->is_first_form && !is_one_line(scheme->description))
        return verdict_of(FAILED, "the description is not one line of UTF-8");
    for (size_t i = 0; tested->is_first_form && scheme->options && scheme->options[i]; i++)
        if (!is_one_line(scheme->options[i]->help))
            return verdict_of(FAILED, "the help of %s is not one line of UTF-8",
                              scheme->options[i]->name);
    if (instance->has_spare_code > 1)
        return verdict_of(FAILED, "has_spare_code is %u; expected 0 or 1",
                          instance->has_spare_code);
    if (instance->claims >= 2 * NPK_CLAIM_FOREIGN_FORMAT || instance->flaws >= 2 * NPK_FLAW_DRIFTS)
        return verdict_of(WARNED,
                          "the claims 0x%X or the flaws 0x%X have a bit that this release "
                          "does not know, and cannot check",
                          instance->claims, instance->flaws);
    return verdict_of(PASSED, "its texts and flags are well formed");
}

/* ---- Extensions ---- */

typedef struct {
    const npk_codec *codec;
    extension_answers given;
} question;

static void ask(void *context) {
    question *asked = context;
    asked->given = ask_extensions(asked->codec);
}

static void *ask_on_thread(void *context) {
    ask(context);
    return NULL;
}

static const char *difference(const extension_answers *a, const extension_answers *b) {
    if (a->golden != b->golden || a->shader != b->shader || a->chooser != b->chooser)
        return "extension";
    if (a->pack != b->pack || a->unpack != b->unpack || a->any_stride != b->any_stride)
        return "choose";
    return a->constants != b->constants || a->refusal != b->refusal ? "prepare" : NULL;
}

verdict check_extensions(subject *tested) {
    static const char *const unknown[] = {
        "org.example.other/1", "npk.other/1",  "npk.shader/1999", "npk.golden/1999",
        "npk.kernels/1999",    "npk.shader/9", "npk.golden/9",    "npk.kernels/9",
        "npk.shader",          "npk.golden",   "npk.kernels",     ""};
    if (!npk_codec_instance(tested->codec)->extension)
        return verdict_of(SKIPPED, "it has none");
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        if (npk_codec_extension(tested->codec, unknown[i]))
            return verdict_of(FAILED,
                              "extension answers the id \"%s\", which it cannot know; "
                              "compare the whole id, and return NULL for any other",
                              unknown[i]);
    const shown modes = floating_point_modes();
    const extension_answers first = ask_extensions(tested->codec);
    const shown left = floating_point_modes();
    fesetenv(FE_DFL_ENV);
    if (strcmp(left.text, modes.text) != 0)
        return verdict_of(FAILED, "extension, choose or prepare leaves %s; expected %s", left.text,
                          modes.text);
    const npk_kernel_chooser *chooser = first.chooser;
    if (chooser && (!NPK_HAS(npk_kernel_chooser, chooser, choose) || !chooser->choose))
        return verdict_of(FAILED, "npk_kernel_chooser needs its size and its function");
    if (first.refusal && !is_in_a_library(first.refusal))
        return verdict_of(FAILED, "prepare refuses with text on the stack or the heap; expected a "
                                  "static string");
    question again = {tested->codec, first}, elsewhere = again;
    const shown taken = taken_by_each(ask, &again);
    if (*taken.text)
        return verdict_of(FAILED, "extension, choose or prepare leaves %s each time", taken.text);
    pthread_t thread;
    if (pthread_create(&thread, NULL, ask_on_thread, &elsewhere) != 0)
        stop("cannot start a thread");
    pthread_join(thread, NULL);
    if (difference(&first, &again.given))
        return verdict_of(FAILED, "%s gives another answer when it is asked again",
                          difference(&first, &again.given));
    if (difference(&first, &elsewhere.given))
        return verdict_of(FAILED, "%s gives another answer on another thread",
                          difference(&first, &elsewhere.given));
    return verdict_of(PASSED, "they answer known ids alone, and alike each time");
}

/* ---- Options ---- */

static bool give_the_same(const subject *tested, const npk_codec *one, const npk_codec *other) {
    static uint32_t codes[2][SAMPLE_RANDOM];
    static normal decoded[2][SAMPLE_RANDOM];
    bool same = one && other;
    for (int i = 0; same && i < 2; i++) {
        pack_codes(i ? other : one, codes[i], test_normals(tested, WHOLE_SPHERE).normals,
                   SAMPLE_RANDOM);
        unpack_codes(i ? other : one, decoded[i], codes[i], SAMPLE_RANDOM);
    }
    for (size_t i = 0; same && i < SAMPLE_RANDOM; i++)
        same = codes[0][i] == codes[1][i] && same_normal(decoded[0][i], decoded[1][i]);
    return same;
}

/* True if the codec opens with that option and still gives the subject's results. */
static bool is_ignored(const subject *tested, const char *key, const char *value) {
    npk_codec *other = open_sibling(tested, key, value);
    const bool same = give_the_same(tested, tested->codec, other);
    npk_codec_close(other);
    return same;
}

/* Each against the next narrower one that opens. */
static verdict try_widths(const subject *tested) {
    verdict result = {.outcome = PASSED};
    npk_codec *narrower = NULL;
    for (uint32_t bits = 8; bits <= 32 && result.outcome == PASSED; bits++) {
        char width[12];
        snprintf(width, sizeof width, "%u", bits);
        npk_codec *wider = npk_codec_scheme(tested->codec)->widths & NPK_WIDTH(bits)
                               ? open_sibling(tested, "bits", width)
                               : NULL;
        if (!wider)
            continue;
        if (give_the_same(tested, narrower, wider))
            result = verdict_of(FAILED,
                                "bits=%u is accepted but gives the codes of bits=%u; honour it, or "
                                "take it out of npk_scheme.widths",
                                bits, npk_codec_request(narrower)->bits);
        npk_codec_close(narrower);
        narrower = wider;
    }
    npk_codec_close(narrower);
    return result;
}

/* Each value of a switch, a choice or a few whole numbers; otherwise two. */
static char **values_to_compare(const npk_option *option) {
    enum { MOST = 12 };
    char **values = NULL;
    for (size_t i = 0; option->type == NPK_OPTION_BOOL && i < 2; i++)
        append_text(&values, text_of("%s", i ? "true" : "false"));
    for (size_t i = 0; option->type == NPK_OPTION_CHOICE && i < MOST && option->choices[i]; i++)
        append_text(&values, text_of("%s", option->choices[i]));
    if (values)
        return values;
    const bool is_whole = option->type == NPK_OPTION_INT;
    const double low = fmax(is_whole ? ceil(option->minimum) : option->minimum, -1e9);
    const double high = fmin(is_whole ? floor(option->maximum) : option->maximum, 1e9);
    const double given = option->default_value;
    if (is_whole && high - low < MOST) {
        for (int i = 0; i <= (int)(high - low); i++)
            append_text(&values, text_of("%.0f", low + i));
        return values;
    }
    /* Not the two ends, which for an angle are rightly alike. */
    const double other = given < high ? fmin(high, given + 1 + fabs(given)) : fmax(low, given - 1);
    append_text(&values, text_of("%.17g", given));
    if (other != given)
        append_text(&values, text_of("%.17g", other));
    return values;
}

static verdict try_option(const subject *tested, const npk_option *option) {
    verdict result = {.outcome = PASSED};
    char **values = values_to_compare(option);
    for (size_t i = 0; values && values[i] && (!i || !tested->opens_slowly); i++) {
        npk_codec *one = open_sibling(tested, option->name, values[i]);
        for (size_t k = i + 1; values[k] && result.outcome == PASSED; k++) {
            npk_codec *other = open_sibling(tested, option->name, values[k]);
            if (give_the_same(tested, one, other))
                result =
                    verdict_of(WARNED, "%s=%s is accepted but gives the codes and normals of %s=%s",
                               option->name, values[k], option->name, values[i]);
            npk_codec_close(other);
            still_working();
        }
        npk_codec_close(one);
    }
    free_texts(values);
    return result;
}

/* The core refuses options that a codec does not list. This finds those listed but not known. */
verdict check_options(subject *tested) {
    const npk_scheme *scheme = npk_codec_scheme(tested->codec);
    const npk_request *request = npk_codec_request(tested->codec);
    for (uint32_t storage = 1; storage <= scheme->storages; storage <<= 1)
        if (scheme->storages & storage && storage != request->storage &&
            is_ignored(tested, "storage", storage_name(storage)))
            return verdict_of(FAILED,
                              "storage=%s is accepted but gives the codes of %s; honour it, or "
                              "take it out of npk_scheme.storages",
                              storage_name(storage), storage_name(request->storage));
    verdict result = npk_codec_instance(tested->codec)->quantizer && !tested->opens_slowly
                         ? try_widths(tested)
                         : (verdict){.outcome = PASSED};
    for (size_t i = 0; result.outcome == PASSED && scheme->options && scheme->options[i]; i++)
        result = try_option(tested, scheme->options[i]);
    return result.outcome == PASSED
               ? verdict_of(PASSED, "each width, storage and option has an effect")
               : result;
}
