#include "paths.h"

#include <fenv.h>
#include <string.h>

#include <kit/runs.h>
#include <normpack/shader.h>
#include <tools/base/digest.h>

#include "calls.h"
#include "runs.h"

typedef struct {
    path_watcher *watcher;
    void *context;
    bool has_ended;
    uint64_t hash, seed;
} walk;

static void take(walk *on, const path *next) {
    if (on->has_ended)
        return;
    if (on->watcher)
        on->has_ended = !on->watcher(next, on->context);
    else
        next->call(next->arguments);
    fesetenv(FE_DFL_ENV);
}

static void add_words(walk *on, const void *words, size_t size) {
    for (size_t at = 0; at + sizeof(uint64_t) <= size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        on->hash = (on->hash ^ on->hash >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    }
}

typedef struct {
    const npk_instance *instance;
    function_name function;
    size_t count;
    void *arrays[ARRAYS];
} block_call;

static void invoke_block(void *arguments) {
    const block_call *call = arguments;
    call_block(call->instance, call->function, call->count, call->arrays);
}

static void take_block(walk *on, const npk_codec *codec, const normal *normals, size_t count,
                       bool is_rare) {
    /* The room between the arrays leaves a stray access for another check to report. */
    static _Alignas(64) float room[ARRAYS + 1][2 * MOST_ITEMS];
    block_call call = {npk_codec_instance(codec), .count = count};
    for (array_name array = X; array < ARRAYS; array++)
        call.arrays[array] = room[array] + MOST_ITEMS;
    load_normals(call.arrays, normals, count);
    for (call.function = ENCODE; call.function < FUNCTIONS; call.function++) {
        if (!has_function(codec, call.function))
            continue;
        if (is_rare)
            make_inputs_rare(codec, call.function, count, call.arrays, &on->seed);
        path next = {.identity = (uintptr_t)call.instance->encoder + call.function,
                     .call = invoke_block,
                     .arguments = &call};
        snprintf(next.name.text, sizeof next.name.text, "%s (count %zu%s)",
                 functions[call.function].name, count, is_rare ? ", extreme inputs" : "");
        take(on, &next);
        for (array_name array = X; array < ARRAYS; array++)
            if (is_result_of(codec, call.function, array))
                add_words(on, call.arrays[array], count * sizeof(float));
    }
}

typedef enum { PACKS, UNPACKS, IS_REFUSED, RUN_KINDS } run_kind;

static void take_run(walk *on, kernel_call *call, size_t index, run_kind kind,
                     const normal *normals) {
    static uint32_t codes[MOST_RUN];
    placement where = placements[index];
    where.is_at_end = false; /* as above */
    where.slack[NORMAL_BUFFER] += 256;
    where.slack[CODE_BUFFER] += 256;
    if (kind == UNPACKS && call->kernels.unpack)
        codes_for_kernels(codes, where.count, call->codec, &on->seed);
    if (!set_up(call, where, kind == UNPACKS ? NULL : normals, codes))
        return;
    const normal bad = bad_normal(&call->run, index);
    if (kind == IS_REFUSED)
        memcpy(normal_at(call, where.count * (index % 3) / 2 - index % 3 / 2), &bad, sizeof bad);
    path next = {.identity = index + (call->packs ? (uintptr_t)call->kernels.pack
                                                  : (uintptr_t)call->kernels.unpack),
                 .call = invoke_kernel,
                 .arguments = call};
    snprintf(next.name.text, sizeof next.name.text, "%.120s%s", show_call(call).text,
             kind == IS_REFUSED ? ", given a bad normal," : "");
    take(on, &next);
    const buffer_name output = call->packs ? CODE_BUFFER : NORMAL_BUFFER;
    if (!call->packs || call->returned)
        add_words(on, call->at[output], call->size[output]);
}

uint64_t take_paths(const subject *tested, const npk_codec *codec, path_choice which,
                    path_watcher *watcher, void *context) {
    const sample all = test_normals(tested, WHOLE_SPHERE);
    const normal *hard = all.normals + SAMPLE_RANDOM;
    walk on = {watcher, context, .seed = tested->settings->seed};
    take_block(&on, codec, all.normals, 16, false);
    for (size_t i = 0; which == ALL_PATHS && i < (tested->is_first_form ? 64 : 4); i++)
        take_block(&on, codec, hard + i / 2 * MOST_ITEMS, MOST_ITEMS, i % 2);
    kernel_call call = call_for(codec);
    for (size_t i = 0; i < (which == ALL_PATHS ? PLACEMENTS : SHORT_PLACEMENTS); i++)
        for (run_kind kind = PACKS; kind < (which == ALL_PATHS ? RUN_KINDS : IS_REFUSED); kind++)
            take_run(&on, &call, i, kind, i % 2 ? all.normals : hard);
    return on.hash;
}

static void hash_constant(void *hash, const char *type, const char *name, size_t length,
                          const void *values) {
    if (!type || !name || !values)
        return; /* the shader checks report it */
    const char *width = strpbrk(type, "234");
    const size_t count = (length ? length : 1) * (width ? (size_t)(*width - '0') : 1);
    *(uint64_t *)hash =
        with_bytes(with_bytes(*(uint64_t *)hash, name, strlen(name)), values, 4 * count);
}

extension_answers ask_extensions(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    const npk_kernels kernels = kernels_of(instance, npk_codec_request(codec));
    const npk_shader *shader = npk_codec_extension(codec, NPK_EXTENSION_SHADER);
    extension_answers given = {npk_codec_extension(codec, NPK_EXTENSION_GOLDEN),
                               shader,
                               npk_codec_extension(codec, NPK_EXTENSION_KERNELS),
                               (uintptr_t)kernels.pack,
                               (uintptr_t)kernels.unpack,
                               .any_stride = kernels.any_stride};
    if (shader && NPK_HAS(npk_shader, shader, prepare) && shader->prepare)
        given.refusal = shader->prepare(instance->state, npk_codec_request(codec), hash_constant,
                                        &given.constants);
    return given;
}
