/* What kernels give, held against the block functions. */
#include "checks.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/fence.h>
#include <tools/conformance/support/rare.h>
#include <tools/conformance/support/runs.h>

#define AGREES ((verdict){.outcome = PASSED})

/* Item i of the run was given item i % period of the input. */
static verdict compare_codes(const kernel_call *call, const normal *normals, size_t period) {
    static uint32_t expected[MOST_RUN];
    pack_codes(call->codec, expected, normals, period);
    for (size_t i = 0, at = 0; i < call->run.count; i++, at = at + 1 < period ? at + 1 : 0) {
        const unsigned char *bytes =
            (const unsigned char *)call->at[CODE_BUFFER] + i * call->code_size;
        uint32_t got = 0;
        for (size_t byte = 0; byte < call->code_size; byte++)
            got |= (uint32_t)bytes[byte] << 8 * byte;
        if (got != expected[at])
            return verdict_of(FAILED,
                              "%s and the block functions differ: for %s, item %zu, it gave 0x%X; "
                              "expected 0x%X",
                              show_call(call).text, show(normals[at]).text, i, got, expected[at]);
    }
    return AGREES;
}

static verdict compare_normals(const kernel_call *call, const uint32_t *codes, size_t period) {
    static normal expected[MOST_RUN];
    unpack_codes(call->codec, expected, codes, period);
    for (size_t i = 0, at = 0; i < call->run.count; i++, at = at + 1 < period ? at + 1 : 0) {
        const char *bytes = call->at[NORMAL_BUFFER] + i * call->run.normal_stride;
        normal got;
        if (memcmp(bytes, (const char *)&expected[at], sizeof got) == 0)
            continue;
        memcpy(&got, bytes, sizeof got);
        return verdict_of(FAILED,
                          "%s and the block functions differ: for code 0x%X, item %zu, it gave %s; "
                          "expected %s",
                          show_call(call).text,
                          codes[at] & (uint32_t)((UINT64_C(1) << 8 * call->code_size) - 1), i,
                          show(got).text, show(expected[at]).text);
    }
    return AGREES;
}

static verdict same_codes(kernel_call *call, placement where, const normal *normals) {
    call->returned = 0;
    if (set_up(call, where, normals, NULL)) {
        soil_stack(0xFF);
        invoke_kernel(call);
    }
    return call->returned ? compare_codes(call, normals, where.count) : AGREES;
}

static verdict same_normals(kernel_call *call, placement where, const uint32_t *codes) {
    if (!set_up(call, where, NULL, codes))
        return AGREES;
    soil_stack(0xFF);
    invoke_kernel(call);
    return compare_normals(call, codes, where.count);
}

/* Each placement may have a loop of its own, so each gets hard normals and borders too. */
static verdict same_in_each_placement(kernel_call *call, sample all, const normal *borders,
                                      uint64_t *seed) {
    static uint32_t codes[MOST_RUN];
    verdict result = AGREES;
    bool was_accepted = !call->kernels.pack;
    for (size_t i = 0; i < PLACEMENTS && result.outcome == PASSED; i++) {
        const placement where = placements[i];
        const normal *const inputs[] = {all.normals, all.normals + SAMPLE_RANDOM, borders};
        for (size_t k = 0; k < COUNT_OF(inputs) && result.outcome == PASSED; k++) {
            if (inputs[k] != borders || where.count <= BORDER_MAX)
                result = same_codes(call, where, inputs[k]);
            was_accepted |= call->returned != 0;
        }
        if (result.outcome == PASSED && call->kernels.unpack) {
            codes_for_kernels(codes, where.count, call->codec, seed);
            result = same_normals(call, where, codes);
        }
    }
    if (result.outcome == PASSED && !was_accepted)
        return verdict_of(WARNED, "the pack kernel refuses unit normals, so it only costs time");
    return result;
}

/* In short runs, so that a refusal hides few: as they are, and at lengths across the run's range.
 */
static verdict same_for_each_normal(kernel_call *call, sample all) {
    const float least = sqrtf(call->run.least_length2), most = sqrtf(call->run.most_length2);
    const float factors[] = {1, least * (1 + 0x1p-22f), most * (1 - 0x1p-22f), fminf(most, 3.7f),
                             fmaxf(least, 0.0019f)};
    verdict result = AGREES;
    for (size_t way = 0; call->kernels.pack && way < COUNT_OF(factors); way++) {
        for (size_t done = 0; done < all.count && result.outcome == PASSED;
             done += NPK_KERNEL_GROUP * (size_t)(way ? 8 : 1)) {
            normal part[NPK_KERNEL_GROUP];
            for (size_t i = 0; i < COUNT_OF(part); i++)
                part[i] = scaled_by(all.normals[(done + i) % all.count], factors[way]);
            result = same_codes(call, placements[done / NPK_KERNEL_GROUP % 2 ? 2 : 0], part);
        }
    }
    return result;
}

/* Every code of up to 16 bits, and as many of a wider one. */
static verdict same_for_each_code(kernel_call *call, uint64_t *seed, bool thorough) {
    static uint32_t codes[MOST_RUN];
    const uint64_t all = UINT64_C(1) << (thorough && call->code_size > 2 ? 24 : 16);
    verdict result = AGREES;
    for (uint32_t done = 0; call->kernels.unpack && done < all && result.outcome == PASSED;
         done += MOST_RUN) {
        if (call->code_size > 2)
            codes_for_kernels(codes, MOST_RUN, call->codec, seed);
        for (uint32_t i = 0; call->code_size <= 2 && i < MOST_RUN; i++)
            codes[i] = done + i;
        result = same_normals(call, (placement){MOST_RUN, .stride = sizeof(normal)}, codes);
    }
    return result;
}

verdict check_kernel_bits(subject *tested) {
    static normal borders[BORDER_MAX];
    kernel_call call = call_for(tested->codec);
    if (!call.kernels.pack && !call.kernels.unpack)
        return verdict_of(SKIPPED, NO_KERNELS);
    const sample all = test_normals(tested, WHOLE_SPHERE);
    uint64_t seed = tested->settings->seed;
    if (call.kernels.pack)
        border_normals(borders, BORDER_MAX, tested->codec, seed);
    verdict result = same_for_each_normal(&call, all);
    if (result.outcome == PASSED)
        result = same_for_each_code(&call, &seed, tested->settings->thorough);
    if (result.outcome == PASSED) {
        const verdict found = same_for_each_normal(&call, (sample){borders, BORDER_MAX});
        if (found.outcome != PASSED)
            return verdict_of(FAILED, "likely another rounding, tie or order of sums: %s",
                              found.message);
        result = same_in_each_placement(&call, all, borders, &seed);
    }
    return result.outcome == PASSED
               ? verdict_of(PASSED, "kernels give the bits that the block functions give")
               : result;
}

static bool accepts(kernel_call *call, size_t item, normal bad, verdict *failure) {
    normal good;
    memcpy(&good, normal_at(call, item), sizeof good);
    memcpy(normal_at(call, item), &bad, sizeof bad);
    invoke_kernel(call);
    memcpy(normal_at(call, item), &good, sizeof good);
    if (call->returned)
        *failure = verdict_of(FAILED,
                              "%s skips the guard: it accepted %s as item %zu; expected 0 for a "
                              "squared length that is not from %.9g to %.9g",
                              show_call(call).text, show(bad).text, item, call->run.least_length2,
                              call->run.most_length2);
    return call->returned;
}

/* Each kind at each place of the short runs, and at some of the others. */
verdict check_kernel_guard(subject *tested) {
    kernel_call call = call_for(tested->codec);
    if (!call.kernels.pack)
        return verdict_of(SKIPPED, NO_KERNELS);
    verdict result = verdict_of(PASSED, "pack refuses each normal that the guard would change");
    uint64_t seed = tested->settings->seed;
    for (size_t i = 0; i < PLACEMENTS; i++) {
        const size_t count = placements[i].count;
        if (!set_up(&call, placements[i], test_normals(tested, WHOLE_SPHERE).normals, NULL))
            continue;
        for (size_t k = 0; k < (i < 2 ? count : 1) * BAD_NORMALS; k++) {
            const size_t item = i < 2        ? k / BAD_NORMALS
                                : k % 4 == 3 ? count - 1 - k / 4
                                             : random_bits(&seed) % count;
            if (accepts(&call, item, bad_normal(&call.run, k), &result))
                return result;
        }
    }
    return result;
}

/* ---- At the size of a frame ---- */

enum {
    PERIOD = 4093, /* a prime, so that an index that wraps meets another normal */
    LONG_RUN = (1 << 16) + 96,
    LARGE_RUN = (1 << 20) + 96,
    FRAME_4K = 3840 * 2160,
    FRAME_8K = 4 * FRAME_4K
};

static void tile(char *to, size_t size, const void *pattern, size_t pattern_size) {
    for (size_t done = 0; done < size; done += pattern_size)
        memcpy(to + done, pattern, size - done < pattern_size ? size - done : pattern_size);
}

static bool repeats(const char *bytes, size_t size, size_t period) {
    return memcmp(bytes, bytes + period, size - period) == 0;
}

static verdict invoke_at_length(kernel_call *call) {
    now_checking(show_call(call).text);
    const ptrdiff_t stack = stack_used_by(invoke_kernel, call);
    if (stack > 1 << 19)
        return verdict_of(FAILED, "%s uses %td KiB of stack, which grows with the run",
                          show_call(call).text, stack / 1024);
    return AGREES;
}

/* An output that repeats as its input does needs only its first period compared. */
static verdict judge_long_run(kernel_call call, const normal *normals, const uint32_t *codes) {
    const buffer_name output = call.packs ? CODE_BUFFER : NORMAL_BUFFER;
    const size_t item_size = call.packs ? call.code_size : sizeof(normal);
    kernel_call start = call;
    start.run.count = PERIOD;
    if ((call.packs ? compare_codes(&start, normals, PERIOD)
                    : compare_normals(&start, codes, PERIOD))
                .outcome == PASSED &&
        repeats(call.at[output], call.run.count * item_size, PERIOD * item_size))
        return AGREES;
    return call.packs ? compare_codes(&call, normals, PERIOD)
                      : compare_normals(&call, codes, PERIOD);
}

static verdict try_long_run(kernel_call call, size_t count, bool uncached, const normal *normals,
                            const uint32_t *codes) {
    static char *room[BUFFERS];
    for (buffer_name buffer = NORMAL_BUFFER; buffer < BUFFERS; buffer++) {
        const size_t most = (FRAME_8K + 64) * sizeof(normal);
        if (!room[buffer])
            madvise(room[buffer] = reserve_pages(most, PROT_READ | PROT_WRITE), most,
                    MADV_HUGEPAGE);
        call.at[buffer] = room[buffer] + (uncached ? 64 : buffer == NORMAL_BUFFER ? 68 : 65);
    }
    call.run.count = count;
    call.run.normal_stride = sizeof(normal);
    call.run.uncached = uncached;
    verdict result = AGREES;
    if ((call.packs = call.kernels.pack != NULL)) {
        tile(call.at[NORMAL_BUFFER], count * sizeof(normal), normals, PERIOD * sizeof(normal));
        memset(call.at[CODE_BUFFER], RUN_FILL, count * call.code_size);
        result = invoke_at_length(&call);
        if (result.outcome == PASSED && call.returned)
            result = judge_long_run(call, normals, codes);
        if (result.outcome == PASSED && count < FRAME_4K)
            accepts(&call, uncached ? count - 40 : 40, bad_normal(&call.run, 0), &result);
    }
    call.packs = false;
    if (result.outcome != PASSED || !call.kernels.unpack)
        return result;
    char pattern[PERIOD * sizeof *codes];
    for (size_t i = 0; i < PERIOD; i++)
        memcpy(pattern + i * call.code_size, &codes[i], call.code_size);
    tile(call.at[CODE_BUFFER], count * call.code_size, pattern, PERIOD * call.code_size);
    if (!call.kernels.pack)
        memset(call.at[NORMAL_BUFFER], RUN_FILL, count * sizeof(normal));
    result = invoke_at_length(&call);
    return result.outcome == PASSED ? judge_long_run(call, normals, codes) : result;
}

/* Offsets beyond 32 bits, in little memory: only the pages with a normal on them exist. */
static verdict try_vast_stride(kernel_call call, const normal *normals, const uint32_t *codes) {
    enum { COUNT = 3 * NPK_KERNEL_GROUP, STRIDE = (1 << 26) + 16 };
    const size_t size = (size_t)COUNT * STRIDE, page = (size_t)sysconf(_SC_PAGESIZE);
    char *room =
        sizeof size < 8 || !call.kernels.any_stride
            ? MAP_FAILED
            : mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    verdict result = AGREES;
    for (size_t i = 0; room != MAP_FAILED && i < COUNT; i++) {
        mprotect(room + i * STRIDE / page * page, page, PROT_READ | PROT_WRITE);
        memcpy(room + i * STRIDE, &normals[i], sizeof *normals);
    }
    for (int packs = 1; room != MAP_FAILED && packs >= 0 && result.outcome == PASSED; packs--) {
        if (!set_up(&call, (placement){COUNT, .stride = 16}, packs ? normals : NULL, codes))
            continue;
        call.at[NORMAL_BUFFER] = room;
        call.run.normal_stride = STRIDE;
        if (run_between_fences(invoke_kernel, &call).has_faulted)
            result = verdict_of(FAILED, "%s crashed, likely on an offset kept in 32 bits",
                                show_call(&call).text);
        else if (!packs || call.returned)
            result =
                packs ? compare_codes(&call, normals, COUNT) : compare_normals(&call, codes, COUNT);
    }
    if (room != MAP_FAILED)
        munmap(room, size);
    return result;
}

verdict check_kernel_frame(subject *tested) {
    static uint32_t codes[PERIOD];
    const kernel_call call = call_for(tested->codec);
    if (!call.kernels.pack && !call.kernels.unpack)
        return verdict_of(SKIPPED, NO_KERNELS);
    const normal *normals = test_normals(tested, WHOLE_SPHERE).normals;
    codes_for_kernels(codes, PERIOD, tested->codec, &(uint64_t){tested->settings->seed});
    const bool is_best = tested->codec == tested->best, thorough = tested->settings->thorough;
    const bool is_key = thorough || tested->is_first_form ||
                        (is_best && !npk_codec_request(tested->codec)->precise);
    const size_t first = is_key ? LARGE_RUN : LONG_RUN;
    const size_t second = thorough ? FRAME_8K : is_best && tested->is_first_form ? FRAME_4K : first;
    verdict result = try_long_run(call, first, false, normals, codes);
    if (result.outcome == PASSED)
        result = try_long_run(call, second, true, normals, codes);
    if (result.outcome == PASSED)
        result = try_vast_stride(call, normals, codes);
    return result.outcome == PASSED ? verdict_of(PASSED, "so they do in one run of %zu", second)
                                    : result;
}
