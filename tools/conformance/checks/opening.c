/* Checks that call `open` themselves, since the core would hide what they look for. */
#include "checks.h"

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>
#include <tools/conformance/support/trace.h>
#include <tools/conformance/support/writes.h>

#define KEPT ((verdict){.outcome = PASSED})

static void close_instance(const loaded_form *loaded, const npk_instance *instance) {
    if (loaded->scheme->close)
        loaded->scheme->close(instance->state);
}

static const char *dangling_member(const npk_instance *instance, const void *callers_frame) {
    const void *const pointers[] = {instance->state, instance->encoder, instance->decoder,
                                    instance->quantizer};
    static const char *const names[] = {"state", "encoder", "decoder", "quantizer"};
    for (size_t i = 0; i < COUNT_OF(pointers); i++)
        if ((uintptr_t)callers_frame - (uintptr_t)pointers[i] < 1 << 20)
            return names[i];
    return NULL;
}

static verdict try_open_call(loaded_form *loaded) {
    static npk_instance instance; /* so that no part of it is on the stack */
    const loaded_form given = *loaded;
    const shown modes = floating_point_modes();
    instance = (npk_instance){.size = sizeof instance};
    const bool has_opened = !loaded->scheme->open(&loaded->request, &instance);
    const char *dangling =
        has_opened ? dangling_member(&instance, __builtin_frame_address(0)) : NULL;
    const shown after_open = floating_point_modes();
    fesetenv(FE_DFL_ENV);
    if (dangling)
        return verdict_of(FAILED,
                          "the instance's %s points into the stack, which is gone once open "
                          "returns; make it static, or allocate it",
                          dangling);
    if (has_opened)
        close_instance(loaded, &instance);
    const shown after_close = floating_point_modes();
    fesetenv(FE_DFL_ENV);
    const bool is_open_to_blame = strcmp(after_open.text, modes.text) != 0;
    if (is_open_to_blame || strcmp(after_close.text, modes.text) != 0)
        return verdict_of(FAILED, "%s leaves %s; expected %s", is_open_to_blame ? "open" : "close",
                          (is_open_to_blame ? after_open : after_close).text, modes.text);
    if (with_bytes(0, &given.request, sizeof given.request) !=
            with_bytes(0, &loaded->request, sizeof given.request) ||
        with_bytes(0, given.options, sizeof given.options) !=
            with_bytes(0, loaded->options, sizeof given.options))
        return verdict_of(FAILED, "open writes to its request, which is the core's");
    return KEPT;
}

verdict check_open_call(subject *tested) {
    return check_each_form(tested, try_open_call, 2,
                           "open keeps its request and the floating-point state, and returns "
                           "nothing of its stack");
}

/* ---- Other releases of the core ---- */

enum { LARGER_BLOCK = 16 * MOST_ITEMS, UNTOUCHED = 0x5A };

/* Takes the normals through each function, `count` at a time. */
static uint64_t hash_in_blocks_of(size_t count, const npk_instance *instance,
                                  const normal *normals) {
    static _Alignas(64) float room[ARRAYS][LARGER_BLOCK];
    memset(room, 0, sizeof room);
    for (size_t done = 0; done < LARGER_BLOCK; done += count) {
        void *arrays[ARRAYS];
        for (array_name array = X; array < ARRAYS; array++)
            arrays[array] = room[array] + done;
        load_normals(arrays, normals + done, count);
        for (function_name function = ENCODE; function < FUNCTIONS; function++)
            if (instance->quantizer || function == ENCODE || function == DECODE)
                call_block(instance, function, count, arrays);
    }
    return with_bytes(with_bytes(0, room[X], 3 * sizeof *room), room[CODES], sizeof *room);
}

static verdict try_older_core(const loaded_form *loaded) {
    const size_t size = offsetof(npk_instance, has_spare_code);
    npk_instance instance = {.size = (uint32_t)size};
    memset((char *)&instance + size, UNTOUCHED, sizeof instance - size);
    if (!loaded->scheme->open(&loaded->request, &instance))
        close_instance(loaded, &instance);
    for (size_t at = size; at < sizeof instance; at++)
        if (((const char *)&instance)[at] != UNTOUCHED)
            return verdict_of(FAILED,
                              "open writes byte %zu of an npk_instance of size %zu, which is that "
                              "of release 1.1; set members one by one, and newer ones only under "
                              "NPK_HAS",
                              at, size);
    return KEPT;
}

static verdict try_newer_core(const loaded_form *loaded, const npk_instance *usual) {
    struct {
        npk_request known;
        uint64_t newer[4];
    } request = {loaded->request, {0}};
    struct {
        npk_instance known;
        uint64_t newer[4];
    } instance = {{.size = sizeof instance}, {0}};
    request.known.size = sizeof request;
    const char *refusal = loaded->scheme->open(&request.known, &instance.known);
    if (refusal)
        return verdict_of(FAILED, "open refuses the larger structs of a later release: %s",
                          refusal);
    close_instance(loaded, &instance.known);
    /* A plugin may say that it cannot serve such blocks. */
    request.known.block_size = LARGER_BLOCK;
    instance.known = (npk_instance){.size = sizeof instance};
    if (loaded->scheme->open(&request.known, &instance.known))
        return KEPT;
    const normal *normals = test_normals(&loaded->form, WHOLE_SPHERE).normals;
    const uint64_t expected = hash_in_blocks_of(MOST_ITEMS, usual, normals);
    now_checking("with a block_size of 4096, as a later core may ask for");
    const bool is_same = hash_in_blocks_of(LARGER_BLOCK, &instance.known, normals) == expected;
    close_instance(loaded, &instance.known);
    return is_same ? KEPT
                   : verdict_of(FAILED,
                                "blocks of %d give other results than blocks of %d, though "
                                "block_size allows them",
                                LARGER_BLOCK, MOST_ITEMS);
}

static verdict try_other_cores(loaded_form *loaded) {
    npk_codec *codec = open_loaded(loaded);
    verdict result = codec ? try_older_core(loaded) : KEPT;
    if (codec && result.outcome == PASSED)
        result = try_newer_core(loaded, npk_codec_instance(codec));
    npk_codec_close(codec);
    return result;
}

verdict check_growth(subject *tested) {
    return check_each_form(
        tested, try_other_cores, 2,
        "it suits an older core's structs, and a newer one's structs and blocks");
}

/* ---- Opening on many threads ---- */

/* A race shows only by luck, but its cause can be seen without one. A word or two may be an atomic
 * store, which looks like any other. */
static verdict judge_writes(const char *who, bool is_first_time, bool keeps_memory) {
    const writes found = what_was_written();
    if (!found.what || found.is_locked)
        return KEPT;
    const bool may_be_harmless =
        found.changed_bytes <= (is_first_time && !keeps_memory ? 3 * sizeof(void *) : 0);
    return verdict_of(
        may_be_harmless ? WARNED : FAILED,
        "%s writes to %s with no lock, and changes %zu bytes; threads that call it at "
        "once would race%s",
        who, found.what, found.changed_bytes,
        may_be_harmless ? ", unless the store is atomic"
                        : ". Keep it in the state, or use pthread_once or a mutex");
}

static verdict worse_of(verdict one, verdict other) {
    return other.outcome > one.outcome ? other : one;
}

static verdict try_unlocked_writes(loaded_form *loaded) {
    static heap_list none, state;
    const void *in_plugin = address_in(loaded->scheme);
    verdict worst = KEPT;
    for (int round = 0; round < 2; round++) {
        npk_instance instance = {.size = sizeof instance};
        watch_for_writes(in_plugin, &none);
        const holdings before = holdings_now();
        if (!loaded->scheme->open(&loaded->request, &instance))
            close_instance(loaded, &instance);
        worst = worse_of(worst, judge_writes("open or close", !round, *taken_since(before).text));
    }
    state.count = 0;
    list_allocations(&state);
    npk_codec *codec = open_loaded(loaded);
    list_allocations(NULL);
    for (int round = 0; codec && round < 2; round++) {
        watch_for_writes(in_plugin, &state);
        ask_extensions(codec);
        worst = worse_of(worst, judge_writes("extension, choose or prepare", !round, false));
    }
    npk_codec_close(codec);
    return worst;
}

static void *do_nothing(void *context) { return context; }

verdict check_open_threads(subject *tested) {
    pthread_t thread; /* until there has been a second, glibc locks without atomics */
    if (pthread_create(&thread, NULL, do_nothing, NULL) != 0)
        stop("cannot start a thread");
    pthread_join(thread, NULL);
    return check_each_form(tested, try_unlocked_writes, 2,
                           "open, close and the extensions write to no global without a lock");
}

/* ---- Files ---- */

static void open_and_close(void *context) {
    const loaded_form *loaded = context;
    npk_instance instance = {.size = sizeof instance};
    if (!loaded->scheme->open(&loaded->request, &instance))
        close_instance(loaded, &instance);
}

static verdict try_files(loaded_form *loaded) {
    const system_call made = first_system_call(open_and_close, loaded);
    return *made.file ? verdict_of(WARNED,
                                   "open looks at the file %s, so its results may depend on "
                                   "the machine and the directory",
                                   made.file)
                      : KEPT;
}

verdict check_no_files(subject *tested) {
    if (!can_trace(tested->settings))
        return verdict_of(SKIPPED, CANNOT_TRACE);
    return check_each_form(tested, try_files, 1, "open looks at no file");
}
