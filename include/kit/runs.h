/* The caller's side of normpack/kernels.h, for the core and the checks. Scalar code only. */
#ifndef NORMPACK_KIT_RUNS_H
#define NORMPACK_KIT_RUNS_H

#include <normpack/kernels.h>

#include "guard.h"

static inline npk_kernels kernels_of(const npk_instance *instance, const npk_request *request) {
    npk_kernels kernels = {.size = sizeof kernels};
    const npk_kernel_chooser *chooser =
        SPECIALIZES && instance->extension
            ? instance->extension(instance->state, NPK_EXTENSION_KERNELS)
            : NULL;
    if (chooser && NPK_HAS(npk_kernel_chooser, chooser, choose) && chooser->choose)
        chooser->choose(instance->state, request, &kernels);
    return kernels;
}

/* It still lacks its count and stride. */
static inline npk_run run_within(guard_range range) {
    const uint32_t least = rough_least(range.least);
    return (npk_run){.size = sizeof(npk_run),
                     .least_length2 = vf_from_bits(least),
                     .most_length2 = vf_from_bits(least + rough_span(range.span))};
}

#endif
