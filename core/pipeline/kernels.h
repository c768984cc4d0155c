/* Handing parts of a batch to a plugin's kernels (normpack/kernels.h). */
#ifndef NORMPACK_PIPELINE_KERNELS_H
#define NORMPACK_PIPELINE_KERNELS_H

#include "spaced.h"

/* Long enough to hide the call, and short enough to waste little when `pack` refuses it. */
enum { LONGEST_PACK_RUN = 2048 };

SIMD_INLINE bool suits_kernels(const npki_plan *plan, size_t code_stride, size_t normal_stride) {
    return SPECIALIZES &&
           (code_stride == plan->code_size || is_spaced(code_stride, plan->code_size)) &&
           !plan->turned && (normal_stride == NORMAL_SIZE || plan->kernels.any_stride);
}

SIMD_INLINE npk_run run_of(const npki_plan *plan, size_t most, size_t normal_stride,
                           bool uncached) {
    npk_run run = plan->run;
    run.count = most / NPK_KERNEL_GROUP * NPK_KERNEL_GROUP;
    run.normal_stride = normal_stride;
    run.uncached = uncached;
    return run;
}

/* Packs runs until one is refused or too few normals are left. Returns how many it has packed.
 * Kernels take only tight codes, so spaced ones pass through a block. */
static size_t pack_runs(const npki_plan *plan, char *codes, size_t code_stride, const char *normals,
                        size_t stride, size_t total, bool uncached) {
    const bool is_staged = is_spaced(code_stride, plan->code_size);
    const size_t longest = is_staged ? NPKI_BLOCK : LONGEST_PACK_RUN;
    code_block staged;
    total -= stride != NORMAL_SIZE; /* a strided load would overshoot the last normal */
    size_t done = 0;
    while (total - done >= NPK_KERNEL_GROUP) {
        const size_t left = total - done;
        const npk_run run = run_of(plan, left < longest ? left : longest, stride, uncached);
        char *to = codes + done * code_stride;
        if (!plan->kernels.pack(plan->state, &run, is_staged ? (void *)staged.at : to,
                                (const float *)(normals + done * stride)))
            break;
        if (is_staged)
            spread_codes(to, code_stride, staged.at, plan->code_size, run.count);
        done += run.count;
    }
    return done;
}

/* Unpacks one run of the `left` codes, which are a group or more. Returns its length. */
static size_t unpack_run(const npki_plan *plan, char *normals, size_t stride, const char *codes,
                         size_t code_stride, size_t left, bool uncached) {
    const bool is_staged = is_spaced(code_stride, plan->code_size);
    const npk_run run =
        run_of(plan, is_staged && left > NPKI_BLOCK ? NPKI_BLOCK : left, stride, uncached);
    code_block staged;
    if (is_staged)
        close_up_codes(staged.at, codes, code_stride, plan->code_size, run.count);
    plan->kernels.unpack(plan->state, &run, (float *)normals,
                         is_staged ? (const void *)staged.at : codes);
    return run.count;
}

#endif
