#include "runs.h"

#include <math.h>
#include <string.h>

#include <kit/runs.h>

#include "fence.h"
#include "rare.h"

const placement placements[PLACEMENTS] = {
    {32, 12, {0, 0}, true, false, 0},      {32, 16, {0, 0}, true, false, 1},
    {32, 12, {4, 1}, false, true, 0},      {32, 12, {0, 0}, false, false, 0},
    {MOST_RUN, 12, {0, 0}, true, true, 0}, {1056, 12, {0, 0}, true, false, 0},
    {288, 12, {4, 1}, false, false, 0},    {160, 12, {8, 2}, true, false, 0},
    {2080, 12, {48, 16}, false, true, 0},  {224, 12, {32, 32}, false, false, 0},
    {128, 12, {16, 3}, false, false, 0},   {64, 16, {4, 4}, false, false, NAN},
    {96, 20, {0, 0}, false, false, 1},     {288, 32, {0, 0}, true, true, -1e30f},
    {544, 48, {4, 1}, true, false, 1},     {2080, 24, {12, 8}, false, false, 0},
    {64, 28, {0, 0}, true, false, 0.5f},   {96, 268, {0, 0}, true, false, 1}};

kernel_call call_for(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    const npk_request *request = npk_codec_request(codec);
    const bool is_turned =
        npk_codec_axis(codec) != 2 || request->facing != npk_codec_scheme(codec)->facing;
    return (kernel_call){codec, is_turned ? (npk_kernels){0} : kernels_of(instance, request),
                         run_within(guard_range_of(instance, request)),
                         .code_size = instance->code_size};
}

char *normal_at(const kernel_call *call, size_t i) {
    return call->at[NORMAL_BUFFER] + i * call->run.normal_stride;
}

char *code_at(const kernel_call *call, size_t i) {
    return call->at[CODE_BUFFER] + i * call->code_size;
}

bool set_up(kernel_call *call, placement where, const normal *normals, const uint32_t *codes) {
    const bool is_strided = where.stride != sizeof(normal);
    call->packs = normals != NULL;
    if (!(call->packs ? call->kernels.pack != NULL : call->kernels.unpack != NULL) ||
        (is_strided && !call->kernels.any_stride))
        return false;
    call->run.count = where.count;
    call->run.normal_stride = where.stride;
    call->run.uncached = where.uncached && (call->packs || !is_strided);
    call->size[NORMAL_BUFFER] =
        (where.count - 1) * where.stride + sizeof(normal) + (is_strided && call->packs ? 4 : 0);
    call->size[CODE_BUFFER] = where.count * call->code_size;
    for (buffer_name buffer = NORMAL_BUFFER; buffer < BUFFERS; buffer++) {
        size_t offset = where.slack[buffer];
        if (where.is_at_end)
            offset = FENCED_SIZE - call->size[buffer] - offset;
        if (call->run.uncached && (buffer == CODE_BUFFER) == call->packs)
            offset -= offset % 64;
        call->at[buffer] = memset(fenced_area(buffer) + offset, RUN_FILL, call->size[buffer]);
    }
    for (size_t i = 0; i < where.count; i++) {
        call->packs ? memcpy(normal_at(call, i), &normals[i], sizeof(normal))
                    : memcpy(code_at(call, i), &codes[i], call->code_size);
        if (call->packs && is_strided)
            memcpy(normal_at(call, i) + sizeof(normal), &where.gap, sizeof where.gap);
    }
    return true;
}

void invoke_kernel(void *context) {
    kernel_call *call = context;
    const void *state = npk_codec_instance(call->codec)->state;
    float *normals = (float *)call->at[NORMAL_BUFFER];
    if (call->packs)
        call->returned = call->kernels.pack(state, &call->run, call->at[CODE_BUFFER], normals);
    else
        call->kernels.unpack(state, &call->run, normals, call->at[CODE_BUFFER]);
}

shown show_call(const kernel_call *call) {
    shown result;
    snprintf(result.text, sizeof result.text,
             "the %s kernel (count %zu, stride %zu, normals at %u and codes at %u modulo 64%s)",
             call->packs ? "pack" : "unpack", call->run.count, call->run.normal_stride,
             (unsigned)((uintptr_t)call->at[NORMAL_BUFFER] % 64),
             (unsigned)((uintptr_t)call->at[CODE_BUFFER] % 64),
             call->run.uncached ? ", uncached" : "");
    return result;
}

void codes_for_kernels(uint32_t *codes, size_t count, const npk_codec *codec, uint64_t *seed) {
    const uint32_t mask = layout_mask(codec);
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = random_bits(seed);
        codes[i] = (bits & 1 ? rare_code(codec, seed) : (uint32_t)(bits >> 32) & mask) |
                   (bits & 2 ? (uint32_t)(bits >> 32) & ~mask : 0);
    }
}

/* On an axis there is no sum to round, so it can be just outside the range. */
normal bad_normal(const npk_run *run, size_t which) {
    const float too_short = (float)sqrt(run->least_length2 * (1 - 0x1p-22));
    const float too_long = (float)sqrt(run->most_length2 * (1 + 0x1p-22));
    const normal kinds[BAD_NORMALS / 3] = {
        {0, 0, 0},      {NAN, 0, 1},   {0, -NAN, 1},      {0, 0, -INFINITY}, {INFINITY, NAN, 0},
        {1e-40f, 0, 0}, {0, 1e30f, 0}, {too_short, 0, 0}, {0, 0, -too_long}};
    which %= BAD_NORMALS;
    return with_z_on_axis(kinds[which % COUNT_OF(kinds)], 2 - (uint32_t)(which / COUNT_OF(kinds)));
}
