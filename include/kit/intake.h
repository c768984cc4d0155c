/* How a pack kernel (normpack/kernels.h) reads the host's normals, and notices a bad length. */
#ifndef NORMPACK_KIT_INTAKE_H
#define NORMPACK_KIT_INTAKE_H

#include <normpack/kernels.h>

#include "guard.h"

/* Each kernel costs build time and size, and with few lanes it gains little. */
#define HAS_KERNELS (LANES >= 8 && SPECIALIZES)

enum { TIGHT_STRIDE = 3 * sizeof(float) };

SIMD_INLINE v3 normals_at(const char *from, size_t stride) {
    return stride == TIGHT_STRIDE ? v3_load_tight((const float *)from)
                                  : v3_load_strided(from, stride);
}

SIMD_INLINE vu excess_in(npk_run run, v3 n) {
    return rough_excess(n, float_bits(run.least_length2));
}

SIMD_INLINE bool passes(npk_run run, vu worst_excess) {
    return !any_above(float_bits(run.most_length2) - float_bits(run.least_length2), worst_excess);
}

#endif
