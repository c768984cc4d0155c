/* What a plugin does with memory: whether it gives it back, does without, and stays within it. */
#include "checks.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/fence.h>
#include <tools/conformance/support/heap.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>

#define SANITIZER_OWNS_IT "a sanitizer owns the allocator"

static const char *open_and_close(const npk_scheme *scheme, const npk_request *request) {
    npk_instance instance = {.size = sizeof instance};
    const char *refusal = scheme->open(request, &instance);
    if (!refusal && scheme->close)
        scheme->close(instance.state);
    still_working();
    return refusal;
}

typedef struct {
    const npk_codec *codec;
    int cycles;
    const char *refusal;
} reopening;

static void reopen(void *context) {
    reopening *on = context;
    for (int cycle = 0; cycle < on->cycles && !on->refusal; cycle++)
        on->refusal = open_and_close(npk_codec_scheme(on->codec), npk_codec_request(on->codec));
}

verdict check_leaks(subject *tested) {
    if (tested->opens_slowly && !tested->is_first_form)
        return verdict_of(SKIPPED, "open is slow, so only the first form is tried");
    const int cycles = tested->opens_slowly || tested->codec != tested->best ? 2 : 8;
    reopening on = {tested->codec, cycles, NULL};
    const shown left = taken_by_each(reopen, &on);
    if (on.refusal)
        return verdict_of(FAILED, "a second open with the same options is refused: %s", on.refusal);
    if (*left.text)
        return verdict_of(
            FAILED,
            "opening and closing %d times left %s; expected close to release what open took",
            cycles, left.text);
    return verdict_of(PASSED, "close releases what open took");
}

/* What each open loses is for `leaks` to report, so it is taken off. */
verdict check_unload(subject *tested) {
    enum { WARM_UP = 2, RELOADS = 3 };
    if (tested->settings->in_process || tested->opens_slowly)
        return verdict_of(SKIPPED, "this needs a child process, and a quick open");
    shown left = {""};
    for (int reload = 0; reload < WARM_UP + RELOADS; reload++) {
        holdings at_start = holdings_now();
        void *library = dlopen(tested->plugin_path, RTLD_NOW | RTLD_LOCAL);
        npk_codec_close(open_form(tested, *tested->forms));
        const holdings before = holdings_now();
        npk_codec_close(open_form(tested, *tested->forms));
        const holdings after = holdings_now();
        if (library)
            dlclose(library);
        for (size_t i = 0; i < HELD_KINDS; i++)
            at_start.counts[i] += 2 * (after.counts[i] - before.counts[i]);
        left = taken_since(at_start);
        if (!*left.text && reload >= WARM_UP)
            return verdict_of(PASSED, "unloading leaves nothing behind");
    }
    return verdict_of(FAILED,
                      "each time that the plugin is loaded, used and unloaded it leaves %s; free a "
                      "shared table in a destructor, or when its last user closes",
                      left.text);
}

/* The first refusal may fill a cache, so the second is measured. */
static verdict try_refusal(loaded_form *loaded) {
    const char *reason = open_and_close(loaded->scheme, &loaded->request);
    if (!reason)
        return (verdict){.outcome = PASSED};
    if (!is_in_a_library(reason))
        return verdict_of(FAILED, "open refuses with text on the stack or the heap; expected a "
                                  "static string");
    const holdings before = holdings_now();
    if (!open_and_close(loaded->scheme, &loaded->request))
        return verdict_of(FAILED, "open refuses the first time, but not the second");
    const shown left = taken_since(before);
    if (*left.text)
        return verdict_of(FAILED,
                          "open refuses (\"%s\") and leaves %s; close is not called then, so free "
                          "it before returning",
                          reason, left.text);
    return *reason ? (verdict){.outcome = PASSED}
                   : verdict_of(FAILED, "open refuses with an empty text; expected its reason");
}

verdict check_refusals(subject *tested) {
    return check_each_form(tested, try_refusal, 2, "a refusal is static text, and leaks nothing");
}

static uint64_t results_of(const loaded_form *loaded, npk_codec *codec, path_choice which) {
    const uint64_t hash = codec ? take_paths(&loaded->form, codec, which, NULL, NULL) : 0;
    npk_codec_close(codec);
    return hash;
}

typedef struct {
    const loaded_form *loaded;
    int64_t which;
    bool has_failed;
    npk_status status;
    npk_error error;
    uint64_t results;
} starved_open;

static void open_starved(void *context) {
    starved_open *trial = context;
    npk_codec *codec;
    fail_allocation(trial->which);
    trial->status =
        npk_codec_open(&codec, trial->loaded->registry, trial->loaded->spec, &trial->error);
    if (codec)
        ask_extensions(codec);
    trial->has_failed = fail_allocation(0);
    trial->results = results_of(trial->loaded, codec, SHORT_PATHS);
}

/* The core's own allocations take their turn too. Each failure comes twice: the first may leave a
 * table that is meant to stay. */
static verdict starve(loaded_form *loaded) {
    starved_open trial = {.loaded = loaded};
    uint64_t results_without = 0;
    int64_t did_without = 0;
    shown left = {""}, left_by_failure = {""};
    for (trial.which = 1;; trial.which += trial.which < 32 ? 1 : trial.which) {
        for (int pass = 0; pass < 2; pass++) {
            const holdings before = holdings_now();
            if (run_between_fences(open_starved, &trial).has_faulted) {
                fail_allocation(0);
                return verdict_of(FAILED, "it crashes when an allocation fails, or on the next "
                                          "open; test each, and return NPK_OUT_OF_MEMORY");
            }
            still_working();
            left = taken_since(before);
            if (trial.has_failed && trial.status == NPK_OK && !did_without) {
                did_without = trial.which;
                results_without = trial.results;
            }
        }
        if (!trial.has_failed)
            break;
        if (trial.status == NPK_ERROR_MEMORY && *left.text)
            left_by_failure = left;
        /* A form that is refused anyway may say so instead. */
        npk_codec *codec =
            trial.status == NPK_OK || trial.status == NPK_ERROR_MEMORY ? NULL : open_loaded(loaded);
        npk_codec_close(codec);
        if (codec)
            return verdict_of(
                FAILED,
                "when an allocation fails, the host is told \"%.300s\"; expected open "
                "to return NPK_OUT_OF_MEMORY",
                trial.error.message);
    }
    if (*left_by_failure.text && !*left.text) /* one that leaks anyway is for `leaks` to report */
        return verdict_of(FAILED, "when an allocation fails, open leaves %s of its earlier ones",
                          left_by_failure.text);
    if (trial.status == NPK_ERROR_MEMORY)
        return verdict_of(FAILED, "once an allocation has failed, open fails for good");
    if (did_without && results_without != trial.results)
        return verdict_of(FAILED, "when an allocation fails, open goes on, and the codec gives "
                                  "other results; return NPK_OUT_OF_MEMORY");
    return (verdict){.outcome = PASSED};
}

verdict check_out_of_memory(subject *tested) {
    if (is_sanitized)
        return verdict_of(SKIPPED, SANITIZER_OWNS_IT);
    return check_each_form(tested, starve, 1, "each allocation may fail");
}

typedef struct {
    const loaded_form *loaded;
    guarding how;
    shown place;
    uint64_t results;
} guarded_use;

static bool note_path(const path *next, void *context) {
    ((guarded_use *)context)->place = next->name;
    next->call(next->arguments);
    return true;
}

static void use_guarded(void *context) {
    guarded_use *use = context;
    use->place = (shown){"open"};
    guard_allocations(use->how);
    soil_stack(use->how == GUARDED_BEHIND ? 0 : 0xFF);
    npk_codec *codec = open_loaded(use->loaded);
    if (codec) {
        use->place = (shown){"an extension"};
        use->results = ask_extensions(codec).constants;
        guard_allocations(UNGUARDED);
        use->results ^= take_paths(&use->loaded->form, codec, ALL_PATHS, note_path, use);
    }
    use->place = (shown){"close"};
    npk_codec_close(codec);
}

static verdict try_guarded(loaded_form *loaded) {
    guarded_use uses[] = {{loaded, .how = GUARDED_BEHIND}, {loaded, .how = GUARDED_IN_FRONT}};
    for (guarded_use *use = uses; use < uses + COUNT_OF(uses); use++) {
        const trespass stray = run_between_fences(use_guarded, use);
        guard_allocations(UNGUARDED);
        const shown damage = guarded_damage();
        if (is_guarded(stray.address))
            return verdict_of(FAILED, "%s touches %s", use->place.text,
                              show_guarded(stray.address).text);
        if (stray.has_faulted)
            return verdict_of(FAILED,
                              "%s crashes with another allocator, likely on memory that was never "
                              "set, or is less aligned than it needs; malloc gives 16 bytes",
                              use->place.text);
        if (*damage.text)
            return verdict_of(FAILED, "it %s", damage.text);
    }
    if (uses[0].results != uses[1].results)
        return verdict_of(FAILED, "its results change with the bytes in and around fresh memory, "
                                  "so it reads some that it never set, or just past an allocation");
    return (verdict){.outcome = PASSED};
}

verdict check_heap(subject *tested) {
    if (is_sanitized)
        return verdict_of(SKIPPED, SANITIZER_OWNS_IT);
    return check_each_form(tested, try_guarded, 2, "it stays within the memory that it has set");
}
