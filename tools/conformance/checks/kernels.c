/* Checks that call a plugin's kernels (normpack/kernels.h) themselves, between fences. */
#include "checks.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

#include <kit/runs.h>

#include <tools/conformance/support/fence.h>
#include <tools/conformance/support/heap.h>

enum { MOST_RUN = 4096, FILL = 0xA5, SHORT_RUN = 2 * NPK_KERNEL_GROUP };

/* Also the index of the buffer's fenced area. */
typedef enum { NORMALS, CODES, BUFFERS } buffer_name;

/* One call of one kernel. */
typedef struct {
    const npk_codec *codec;
    npk_kernels kernels;
    npk_run run;
    size_t code_size;
    bool packs;
    char *at[BUFFERS];
    size_t size[BUFFERS];
    bool was_accepted;
} kernel_call;

/* Each buffer lies `slack` bytes from the fence before it, or from the one after. */
typedef struct {
    size_t count, stride, slack;
    bool is_at_end, uncached;
} placement;

static const placement placements[] = {{NPK_KERNEL_GROUP, 12, 0, true, false},
                                       {NPK_KERNEL_GROUP, 12, 0, false, false},
                                       {MOST_RUN, 12, 0, true, true},
                                       {1056, 12, 0, true, false},
                                       {288, 12, 1, false, false},
                                       {SHORT_RUN, 16, 0, true, false},
                                       {96, 20, 0, false, false},
                                       {288, 32, 0, true, true},
                                       {544, 48, 1, true, false}};

static kernel_call call_for(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    const npk_request *request = npk_codec_request(codec);
    return (kernel_call){codec, kernels_of(instance, request),
                         run_within(guard_range_of(instance, request)),
                         .code_size = instance->code_size};
}

static const char *name_of(const kernel_call *call) {
    return call->packs ? "the pack kernel" : "the unpack kernel";
}

static char *normal_at(const kernel_call *call, size_t i) {
    return call->at[NORMALS] + i * call->run.normal_stride;
}

static char *code_at(const kernel_call *call, size_t i) {
    return call->at[CODES] + i * call->code_size;
}

/* Lays out the input, which is `normals` if there are any. False if no kernel takes such a call. */
static bool set_up(kernel_call *call, placement where, const normal *normals,
                   const uint32_t *codes) {
    const bool is_strided = where.stride != sizeof(normal);
    call->packs = normals != NULL;
    if (!(call->packs ? call->kernels.pack != NULL : call->kernels.unpack != NULL) ||
        (is_strided && !call->kernels.any_stride))
        return false;
    call->run.count = where.count;
    call->run.normal_stride = where.stride;
    call->run.uncached =
        where.uncached && (call->packs ? where.count * call->code_size % 64 == 0 : !is_strided);
    call->size[NORMALS] =
        (where.count - 1) * where.stride + sizeof(normal) + (is_strided && call->packs ? 4 : 0);
    call->size[CODES] = where.count * call->code_size;
    for (buffer_name buffer = NORMALS; buffer < BUFFERS; buffer++) {
        const size_t slack = where.slack * (buffer == NORMALS ? sizeof(float) : 1);
        call->at[buffer] = fenced_area(buffer) +
                           (where.is_at_end ? FENCED_SIZE - call->size[buffer] - slack : slack);
        memset(call->at[buffer], FILL, call->size[buffer]);
    }
    for (size_t i = 0; i < where.count; i++)
        call->packs ? memcpy(normal_at(call, i), &normals[i], sizeof(normal))
                    : memcpy(code_at(call, i), &codes[i], call->code_size);
    return true;
}

static void invoke(void *context) {
    kernel_call *call = context;
    const void *state = npk_codec_instance(call->codec)->state;
    float *normals = (float *)call->at[NORMALS];
    if (call->packs)
        call->was_accepted = call->kernels.pack(state, &call->run, call->at[CODES], normals) != 0;
    else
        call->kernels.unpack(state, &call->run, normals, call->at[CODES]);
}

/* Bytes near the ends of a field's range are common, and so are unused bits. */
static void awkward_codes(uint32_t *codes, size_t count, uint64_t *seed) {
    static const uint8_t ends[] = {0, 1, 0x7F, 0x80, 0xFF};
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_bits(seed);
        uint8_t bytes[4];
        for (size_t b = 0; b < 4; b++, bits >>= 16)
            bytes[b] = i % 2 && bits % 8 < COUNT_OF(ends) ? ends[bits % 8] : (uint8_t)(bits >> 8);
        memcpy(&codes[i], bytes, sizeof bytes);
    }
}

/* Away from the fences: a stray read is for another check to report. */
void run_kernels(const npk_codec *codec, const normal *normals, size_t count) {
    static const uint32_t codes[MOST_RUN];
    kernel_call call = call_for(codec);
    for (int packs = 0; packs < 2; packs++)
        if (set_up(&call, (placement){count, sizeof(normal), .slack = 256}, packs ? normals : NULL,
                   codes))
            invoke(&call);
}

static verdict why_unused(const kernel_call *call) {
    if (!call->kernels.pack && !call->kernels.unpack)
        return verdict_of(SKIPPED, "it has no kernels");
    if (npk_codec_axis(call->codec) != 2 ||
        npk_codec_request(call->codec)->facing != npk_codec_scheme(call->codec)->facing)
        return verdict_of(SKIPPED, "kernels serve only the scheme's own facing");
    return (verdict){.outcome = PASSED};
}

/* ---- What a call may touch ---- */

static verdict stray_write(const kernel_call *call, buffer_name buffer, char *before) {
    const char *after = fenced_area(buffer);
    const ptrdiff_t start = call->at[buffer] - after;
    if (buffer == CODES && call->packs)
        memcpy(before + start, call->at[CODES], call->size[CODES]);
    for (size_t i = 0; buffer == NORMALS && !call->packs && i < call->run.count; i++)
        memcpy(before + (normal_at(call, i) - after), normal_at(call, i), sizeof(normal));
    if (memcmp(before, after, FENCED_SIZE) == 0)
        return (verdict){.outcome = PASSED};
    ptrdiff_t at = 0;
    while (before[at] == after[at])
        at++;
    return verdict_of(FAILED,
                      "%s with count %zu and stride %zu wrote byte %td of the %s; expected only "
                      "the elements of its output",
                      name_of(call), call->run.count, call->run.normal_stride, at - start,
                      buffer == CODES ? "codes" : "normals");
}

static verdict watch(kernel_call *call) {
    static char before[BUFFERS][FENCED_SIZE];
    for (buffer_name buffer = NORMALS; buffer < BUFFERS; buffer++)
        memcpy(before[buffer], fenced_area(buffer), FENCED_SIZE);
    const shown expected = floating_point_modes();
    const int64_t allocations = heap_so_far().allocations;
    const trespass stray = run_between_fences(invoke, call);
    const bool has_allocated = heap_so_far().allocations != allocations;
    const shown left = floating_point_modes();
    fesetenv(FE_DFL_ENV);
    if (stray.address)
        return verdict_of(FAILED,
                          "%s goes outside its run: with count %zu and stride %zu it touched byte "
                          "%td of the %s; expected only bytes 0 to %zu",
                          name_of(call), call->run.count, call->run.normal_stride,
                          stray.address - call->at[stray.area == CODES],
                          stray.area == CODES ? "codes" : "normals",
                          call->size[stray.area == CODES] - 1);
    if (has_allocated)
        return verdict_of(FAILED, "%s allocates memory; do that in open", name_of(call));
    if (strcmp(left.text, expected.text) != 0)
        return verdict_of(FAILED, "%s leaves %s; expected %s", name_of(call), left.text,
                          expected.text);
    const verdict found = stray_write(call, NORMALS, before[NORMALS]);
    return found.outcome == PASSED ? stray_write(call, CODES, before[CODES]) : found;
}

verdict check_kernel_calls(subject *tested) {
    static uint32_t codes[MOST_RUN];
    kernel_call call = call_for(tested->codec);
    verdict result = why_unused(&call);
    if (result.outcome != PASSED)
        return result;
    const normal *normals = test_normals(tested, WHOLE_SPHERE).normals;
    awkward_codes(codes, MOST_RUN, &(uint64_t){tested->settings->seed});
    for (size_t i = 0; i < 2 * COUNT_OF(placements) && result.outcome == PASSED; i++) {
        /* A stray write shows only if it changes something. */
        for (buffer_name buffer = NORMALS; buffer < BUFFERS; buffer++)
            memset(fenced_area(buffer), FILL ^ 0x33, FENCED_SIZE);
        if (set_up(&call, placements[i / 2], i % 2 ? NULL : normals, codes))
            result = watch(&call);
    }
    return result.outcome == PASSED ? verdict_of(PASSED, "kernels touch nothing but their run")
                                    : result;
}

/* ---- What it gives ---- */

static verdict same_codes(kernel_call *call, placement where, const normal *normals) {
    static uint32_t expected[MOST_RUN];
    call->was_accepted = false;
    if (set_up(call, where, normals, NULL))
        invoke(call);
    if (call->was_accepted)
        pack_codes(call->codec, expected, normals, where.count);
    for (size_t i = 0; call->was_accepted && i < where.count; i++) {
        uint32_t got = 0;
        memcpy(&got, code_at(call, i), call->code_size);
        if (got != expected[i])
            return verdict_of(FAILED,
                              "the pack kernel and the block functions differ: for %s, item %zu of "
                              "%zu at stride %zu, it gave 0x%X; expected 0x%X",
                              show(normals[i]).text, i, where.count, where.stride, got,
                              expected[i]);
    }
    return (verdict){.outcome = PASSED};
}

static verdict same_normals(kernel_call *call, placement where, const uint32_t *codes) {
    static normal expected[MOST_RUN];
    if (!set_up(call, where, NULL, codes))
        return (verdict){.outcome = PASSED};
    invoke(call);
    unpack_codes(call->codec, expected, codes, where.count);
    for (size_t i = 0; i < where.count; i++) {
        normal got;
        memcpy(&got, normal_at(call, i), sizeof got);
        if (!same_normal(got, expected[i]))
            return verdict_of(FAILED,
                              "the unpack kernel and the block functions differ: for code 0x%X, "
                              "item %zu of %zu at stride %zu, it gave %s; expected %s",
                              codes[i] & UINT32_MAX >> (32 - 8 * call->code_size), i, where.count,
                              where.stride, show(got).text, show(expected[i]).text);
    }
    return (verdict){.outcome = PASSED};
}

static verdict same_in_each_placement(kernel_call *call, sample all, uint64_t *seed) {
    static uint32_t codes[MOST_RUN];
    verdict result = {.outcome = PASSED};
    bool was_accepted = !call->kernels.pack;
    for (size_t i = 0; i < COUNT_OF(placements) && result.outcome == PASSED; i++) {
        awkward_codes(codes, placements[i].count, seed);
        result = same_codes(call, placements[i], all.normals);
        was_accepted |= call->was_accepted;
        if (result.outcome == PASSED)
            result = same_normals(call, placements[i], codes);
    }
    if (result.outcome == PASSED && !was_accepted)
        return verdict_of(WARNED, "the pack kernel refuses unit normals, so it only costs time");
    return result;
}

static normal scaled_by(normal n, float factor) {
    return (normal){n.x * factor, n.y * factor, n.z * factor};
}

/* In short runs, so that a refusal hides few: as they are, and near each end of the run's range. */
static verdict same_for_each_normal(kernel_call *call, sample all) {
    const float factors[] = {1, sqrtf(call->run.least_length2) * (1 + 0x1p-22f),
                             sqrtf(call->run.most_length2) * (1 - 0x1p-22f)};
    const placement where = placements[0];
    verdict result = {.outcome = PASSED};
    for (size_t way = 0; way < COUNT_OF(factors); way++) {
        for (size_t done = 0; done < all.count && result.outcome == PASSED;
             done += where.count * (way ? 8 : 1)) {
            normal part[NPK_KERNEL_GROUP];
            for (size_t i = 0; i < where.count; i++)
                part[i] = scaled_by(all.normals[(done + i) % all.count], factors[way]);
            result = same_codes(call, where, part);
        }
    }
    return result;
}

/* Every code of up to 16 bits, and as many of a wider one. */
static verdict same_for_each_code(kernel_call *call, uint64_t *seed, bool thorough) {
    static uint32_t codes[MOST_RUN];
    const uint64_t all = UINT64_C(1) << (thorough && call->code_size > 2 ? 24 : 16);
    verdict result = {.outcome = PASSED};
    for (uint32_t done = 0; call->kernels.unpack && done < all && result.outcome == PASSED;
         done += MOST_RUN) {
        if (call->code_size > 2)
            awkward_codes(codes, MOST_RUN, seed);
        for (uint32_t i = 0; call->code_size <= 2 && i < MOST_RUN; i++)
            codes[i] = done + i;
        result = same_normals(call, (placement){MOST_RUN, .stride = sizeof(normal)}, codes);
    }
    return result;
}

/* Each kind of normal that the guard would change, at each place in a run. */
static verdict refuses_bad_normals(kernel_call *call, sample all) {
    const float too_short = sqrtf(call->run.least_length2) * (1 - 0x1p-20f);
    const float too_long = sqrtf(call->run.most_length2) * (1 + 0x1p-20f);
    const normal bad[] = {{0, 0, 0},      {NAN, 0, 1},   {0, -NAN, 1},      {0, 0, -INFINITY},
                          {1e-40f, 0, 0}, {0, 1e30f, 0}, {too_short, 0, 0}, {0, 0, too_long}};
    for (size_t i = 0; i < COUNT_OF(bad) * SHORT_RUN * 2; i++) {
        const size_t place = i % SHORT_RUN, stride = i / SHORT_RUN % 2 ? 16 : sizeof(normal);
        const normal given = bad[i / SHORT_RUN / 2];
        if (!set_up(call, (placement){SHORT_RUN, .stride = stride}, all.normals, NULL))
            continue;
        memcpy(normal_at(call, place), &given, sizeof given);
        invoke(call);
        if (call->was_accepted)
            return verdict_of(FAILED,
                              "the pack kernel skips the guard: it accepted %s, item %zu of %d at "
                              "stride %zu; expected 0 for a squared length outside the run's range",
                              show(given).text, place, SHORT_RUN, stride);
    }
    return (verdict){.outcome = PASSED};
}

verdict check_kernel_bits(subject *tested) {
    kernel_call call = call_for(tested->codec);
    verdict result = why_unused(&call);
    if (result.outcome != PASSED)
        return result;
    const sample all = test_normals(tested, WHOLE_SPHERE);
    uint64_t seed = tested->settings->seed;
    result = same_for_each_normal(&call, all);
    if (result.outcome == PASSED)
        result = same_for_each_code(&call, &seed, tested->settings->thorough);
    if (result.outcome == PASSED)
        result = refuses_bad_normals(&call, all);
    if (result.outcome == PASSED)
        result = same_in_each_placement(&call, all, &seed);
    return result.outcome == PASSED
               ? verdict_of(PASSED, "kernels give the bits that the block functions give")
               : result;
}
