/* Checks of what open and close do. */
#include "checks.h"

#include <math.h>
#include <stdlib.h>

#include <tools/base/target.h>
#include <tools/conformance/support/heap.h>

static int64_t live_allocations(void) {
    const heap_count so_far = heap_so_far();
    return so_far.allocations - so_far.releases;
}

verdict check_leaks(subject *tested) {
    if (tested->opens_slowly && !tested->is_first_form)
        return verdict_of(SKIPPED, "open is slow, so only the first form is tried");
    const int cycles = tested->opens_slowly ? 2 : 8;
    const npk_scheme *scheme = npk_codec_scheme(tested->codec);
    const int64_t descriptors = entries_in("/proc/self/fd"), allocations = live_allocations();
    for (int cycle = 0; cycle < cycles; cycle++) {
        npk_instance instance = {.size = sizeof instance};
        const char *refusal = scheme->open(npk_codec_request(tested->codec), &instance);
        if (refusal)
            return verdict_of(FAILED, "a second open with the same options is refused: %s",
                              refusal);
        if (scheme->close)
            scheme->close(instance.state);
        still_working();
    }
    const long long blocks = live_allocations() - allocations;
    const long long files = entries_in("/proc/self/fd") - descriptors;
    if (blocks > 0 || files > 0)
        return verdict_of(FAILED,
                          "opening and closing %d times left %lld allocations and %lld open files; "
                          "expected close to release what open took",
                          cycles, blocks, files);
    return verdict_of(PASSED, "close releases what open took");
}

/* True if the codec opens with that option and still gives the subject's results. */
static bool is_ignored(const subject *tested, const char *key, const char *value) {
    static uint32_t codes[2][SAMPLE_RANDOM];
    static normal decoded[2][SAMPLE_RANDOM];
    npk_codec *other = open_sibling(tested, key, value);
    bool same = other != NULL;
    for (int i = 0; same && i < 2; i++) {
        const npk_codec *codec = i ? other : tested->codec;
        pack_codes(codec, codes[i], test_normals(tested, WHOLE_SPHERE).normals, SAMPLE_RANDOM);
        unpack_codes(codec, decoded[i], codes[i], SAMPLE_RANDOM);
    }
    for (size_t i = 0; same && i < SAMPLE_RANDOM; i++)
        same = codes[0][i] == codes[1][i] && same_normal(decoded[0][i], decoded[1][i]);
    npk_codec_close(other);
    return same;
}

/* Some other value that the option allows, to free; NULL if there is none. */
static char *other_value(const npk_option *option, double value) {
    if (option->type == NPK_OPTION_BOOL)
        return text_of("%s", value != 0 ? "false" : "true");
    if (option->type == NPK_OPTION_CHOICE)
        return option->choices[1] ? text_of("%s", option->choices[value == 0]) : NULL;
    const double other = value < option->maximum ? fmin(option->maximum, value + 1 + fabs(value))
                                                 : fmax(option->minimum, value - 1);
    return other != value ? text_of("%.17g", other) : NULL;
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
    verdict result = verdict_of(PASSED, "each storage and option has an effect");
    for (size_t i = 0; scheme->options && scheme->options[i]; i++) {
        char *value = other_value(scheme->options[i], request->options[i]);
        if (value && is_ignored(tested, scheme->options[i]->name, value))
            result = verdict_of(WARNED, "%s=%s is accepted but changes no code and no normal",
                                scheme->options[i]->name, value);
        free(value);
    }
    return result;
}
