/* Checks that call `open` themselves, since the core would hide what they look for. */
#include "checks.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/trace.h>

#define KEPT ((verdict){.outcome = PASSED})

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

enum { UNTOUCHED = 0x5A };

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
    if (instance.known.has_spare_code != usual->has_spare_code)
        return verdict_of(FAILED, "open names no spare code if npk_instance is larger; test its "
                                  "size with NPK_HAS");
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
    npk_instance usual = {.size = sizeof usual};
    if (loaded->scheme->open(&loaded->request, &usual))
        return KEPT;
    verdict result = try_older_core(loaded);
    if (result.outcome == PASSED)
        result = try_newer_core(loaded, &usual);
    close_instance(loaded, &usual);
    return result;
}

verdict check_growth(subject *tested) {
    return check_each_form(
        tested, try_other_cores, 2,
        "it suits an older core's structs, and a newer one's structs and blocks");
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
