/* What a call of a kernel may touch, seen with pages that fault. */
#include "checks.h"

#include <fenv.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tools/conformance/support/fence.h>
#include <tools/conformance/support/heap.h>
#include <tools/conformance/support/runs.h>

static const char *const buffer_names[] = {"normals", "codes"};

static buffer_name output_of(const kernel_call *call) {
    return call->packs ? CODE_BUFFER : NORMAL_BUFFER;
}

static verdict stray_write(const kernel_call *call, char *before) {
    const buffer_name output = output_of(call);
    const char *after = fenced_area(output);
    if (call->packs)
        memcpy(before + (code_at(call, 0) - after), code_at(call, 0), call->size[output]);
    for (size_t i = 0; !call->packs && i < call->run.count; i++)
        memcpy(before + (normal_at(call, i) - after), normal_at(call, i), sizeof(normal));
    if (memcmp(before, after, FENCED_SIZE) == 0)
        return (verdict){.outcome = PASSED};
    ptrdiff_t at = 0;
    while (before[at] == after[at])
        at++;
    return verdict_of(FAILED, "wrote byte %td of the %s; expected only the elements of its output",
                      after + at - call->at[output], buffer_names[output]);
}

static verdict explain_fault(const kernel_call *call, trespass stray) {
    if (stray.area >= BUFFERS)
        return verdict_of(FAILED, "crashed, likely %s",
                          stray.address ? "on an index or offset that is out of range"
                                        : "on an aligned load or store, or a null pointer");
    const ptrdiff_t at = stray.address - call->at[stray.area];
    if (stray.area != output_of(call) && (size_t)at < call->size[stray.area])
        return verdict_of(FAILED, "wrote byte %td of the %s, which are its input", at,
                          buffer_names[stray.area]);
    return verdict_of(FAILED, "touched byte %td of the %s; expected only bytes 0 to %zu", at,
                      buffer_names[stray.area], call->size[stray.area] - 1);
}

/* The message goes on from the call's name. */
static verdict watch(kernel_call *call) {
    static char before[FENCED_SIZE];
    char *input = fenced_area(call->packs ? NORMAL_BUFFER : CODE_BUFFER);
    memcpy(before, fenced_area(output_of(call)), FENCED_SIZE);
    const shown expected = floating_point_modes();
    const int64_t allocations = heap_so_far().allocations;
    const npk_run run = call->run;
    mprotect(input, FENCED_SIZE, PROT_READ);
    const trespass stray = run_between_fences(invoke_kernel, call);
    mprotect(input, FENCED_SIZE, PROT_READ | PROT_WRITE);
    const bool has_allocated = heap_so_far().allocations != allocations;
    const shown left = floating_point_modes();
    fesetenv(FE_DFL_ENV);
    if (stray.has_faulted)
        return explain_fault(call, stray);
    if (has_allocated)
        return verdict_of(FAILED, "allocates memory; do that in open");
    if (strcmp(left.text, expected.text) != 0)
        return verdict_of(FAILED, "leaves %s; expected %s", left.text, expected.text);
    if (run.count != call->run.count || run.normal_stride != call->run.normal_stride ||
        run.uncached != call->run.uncached) {
        call->run = run;
        return verdict_of(FAILED, "changes its npk_run");
    }
    if (call->packs && call->returned != 0 && call->returned != 1)
        return verdict_of(FAILED, "returns %d; expected 0 or 1", call->returned);
    return stray_write(call, before);
}

/* `bad` is NULL, or goes in the place of that item. */
static verdict try_call(kernel_call *call, placement where, const normal *normals,
                        const uint32_t *codes, const normal *bad, size_t item) {
    /* A stray write shows only if it changes something. */
    memset(fenced_area(normals ? CODE_BUFFER : NORMAL_BUFFER), RUN_FILL ^ 0x33, FENCED_SIZE);
    if (!set_up(call, where, normals, codes))
        return (verdict){.outcome = PASSED};
    if (bad)
        memcpy(normal_at(call, item), bad, sizeof *bad);
    const verdict found = watch(call);
    if (found.outcome == PASSED)
        return found;
    return bad ? verdict_of(FAILED, "given the bad normal %s as item %zu, %s %s", show(*bad).text,
                            item, show_call(call).text, found.message)
               : verdict_of(FAILED, "%s %s", show_call(call).text, found.message);
}

/* A gap that is read and written back looks untouched, but would undo another thread's write. So
 * the gap after a whole group starts a page that cannot be written. */
static verdict try_gap(kernel_call *call, size_t stride, const uint32_t *codes) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t to_gap = (NPK_KERNEL_GROUP - 1) * stride + sizeof(normal);
    char *gap = fenced_area(NORMAL_BUFFER) + page;
    if (page >= FENCED_SIZE ||
        !set_up(call, (placement){2 * (size_t)NPK_KERNEL_GROUP, stride, .slack = {page - to_gap}},
                NULL, codes))
        return (verdict){.outcome = PASSED};
    mprotect(gap, page, PROT_READ);
    const trespass stray = run_between_fences(invoke_kernel, call);
    mprotect(gap, page, PROT_READ | PROT_WRITE);
    if (stray.address != gap)
        return (verdict){.outcome = PASSED};
    return verdict_of(FAILED,
                      "%s writes back the bytes between two normals, which another thread may be "
                      "changing; expected no store there",
                      show_call(call).text);
}

verdict check_kernel_calls(subject *tested) {
    static uint32_t codes[MOST_RUN];
    kernel_call call = call_for(tested->codec);
    if (!call.kernels.pack && !call.kernels.unpack)
        return verdict_of(SKIPPED, NO_KERNELS);
    const sample all = test_normals(tested, WHOLE_SPHERE);
    codes_for_kernels(codes, MOST_RUN, tested->codec, &(uint64_t){tested->settings->seed});
    verdict result = {.outcome = PASSED};
    for (size_t i = 0; i < 2 * (size_t)PLACEMENTS && result.outcome == PASSED; i++)
        result = try_call(&call, placements[i / 2], i % 2 ? NULL : all.normals, codes, NULL, 0);
    for (size_t end = all.count; end > SAMPLE_RANDOM && result.outcome == PASSED; end -= MOST_RUN)
        result = try_call(&call, (placement){MOST_RUN, sizeof(normal), .is_at_end = true},
                          all.normals + end - MOST_RUN, NULL, NULL, 0);
    for (size_t i = 0; i < 3 * (size_t)PLACEMENTS && result.outcome == PASSED; i++) {
        const placement where = placements[i / 3];
        const normal bad = bad_normal(&call.run, i + i / BAD_NORMALS);
        result = try_call(&call, where, all.normals, NULL, &bad, (where.count - 1) * (i % 3) / 2);
    }
    for (size_t stride = 16; stride <= 32 && result.outcome == PASSED; stride += 8)
        result = try_gap(&call, stride, codes);
    return result.outcome == PASSED ? verdict_of(PASSED, "kernels touch nothing but their run")
                                    : result;
}
