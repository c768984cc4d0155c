/* Handing parts of a batch to a plugin's kernels (normpack/kernels.h). */
#ifndef NORMPACK_PIPELINE_KERNELS_H
#define NORMPACK_PIPELINE_KERNELS_H

#include "block.h"

/* Long enough to hide the call, and short enough to waste little when `pack` refuses it. */
enum { LONGEST_PACK_RUN = 2048 };

SIMD_INLINE bool suits_kernels(const npki_plan *plan, size_t code_stride, size_t normal_stride) {
    return SPECIALIZES && code_stride == plan->code_size && !plan->turned &&
           (normal_stride == NORMAL_SIZE || plan->kernels.any_stride);
}

SIMD_INLINE npk_run run_of(const npki_plan *plan, size_t most, size_t normal_stride,
                           bool uncached) {
    npk_run run = plan->run;
    run.count = most / NPK_KERNEL_GROUP * NPK_KERNEL_GROUP;
    run.normal_stride = normal_stride;
    run.uncached = uncached;
    return run;
}

/* Packs runs until one is refused or too few normals are left. Returns how many it has packed. */
static size_t pack_runs(const npki_plan *plan, char *codes, const char *normals, size_t stride,
                        size_t total, bool uncached) {
    total -= stride != NORMAL_SIZE; /* a strided load would overshoot the last normal */
    size_t done = 0;
    while (total - done >= NPK_KERNEL_GROUP) {
        const size_t left = total - done;
        const npk_run run =
            run_of(plan, left < LONGEST_PACK_RUN ? left : LONGEST_PACK_RUN, stride, uncached);
        if (!plan->kernels.pack(plan->state, &run, codes + done * plan->code_size,
                                (const float *)(normals + done * stride)))
            break;
        done += run.count;
    }
    return done;
}

#endif
