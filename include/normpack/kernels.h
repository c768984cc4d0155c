/* A plugin extension: kernels, which go from the host's normals to its codes, or back, in one loop.
 * Valid C99 and C++. Since 1.1; an older library never asks for it.
 *
 * A kernel is only a short cut. It gives the very bits that the block functions and the core's
 * arithmetic (plugin.h) give, and `normpack check` holds it to that. It pays where the formula is
 * so short that moving blocks between the stages is much of the time.
 *
 * The core may hand a kernel any part of any batch, or none, and a run may be a whole frame. It
 * keeps for the block functions: a `facing` other than the scheme's own, what is left after the
 * last whole group, normals that the guard would change, and counting those outside a domain.
 *
 * A kernel touches nothing but its run, and never writes to its input, even when it returns 0. What
 * plugin.h says of purity, of instruction sets and of GROWTH holds here too.
 */
#ifndef NORMPACK_KERNELS_H
#define NORMPACK_KERNELS_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* npk_instance.extension returns an npk_kernel_chooser for it. */
#define NPK_EXTENSION_KERNELS "npk.kernels/1"

#define NPK_KERNEL_GROUP 32

/* A part of a batch. Its codes lie side by side, npk_instance.code_size bytes each, at any address.
 * Its normals are three floats each, with a float's alignment. No element overlaps another. */
typedef struct npk_run {
    uint32_t size;
    /* 1 if the batch is too large for the caches, and the output is tightly packed and starts on a
     * multiple of 64 bytes. A kernel may then use non-temporal stores, and needs no fence. */
    uint32_t uncached;
    size_t count; /* a multiple of NPK_KERNEL_GROUP, never 0, and not bound by block_size */
    /* In bytes: 12, or more if npk_kernels.any_stride is set. In that case `pack` may also read the
     * four bytes after each normal. */
    size_t normal_stride;
    /* For `pack`: the guard leaves a normal alone if x*x + y*y + z*z is within these, ends
     * included. They leave room for summing in floats in any order, fused or not. */
    float least_length2;
    float most_length2;
} npk_run;

/* The core zeroes it and sets `size`. Either function may stay NULL. */
typedef struct npk_kernels {
    uint32_t size;
    uint32_t any_stride; /* 1 if both take any normal_stride */
    /* Writes every code, with its unused bits zero, and returns 1. The normals are the host's, and
     * may be any bits at all: if one's squared length is NaN or outside the run's range, it must
     * return 0. It may return 0 for any other reason. After a 0 the run's codes may hold anything,
     * and the core packs them again with the block functions. */
    int (*pack)(const void *state, const npk_run *run, void *NPK_RESTRICT codes,
                const float *NPK_RESTRICT normals);
    /* Writes every normal, and no byte between two, even with the value that it had. Any code may
     * come, with unused bits set too. */
    void (*unpack)(const void *state, const npk_run *run, float *NPK_RESTRICT normals,
                   const void *NPK_RESTRICT codes);
} npk_kernels;

typedef struct npk_kernel_chooser {
    uint32_t size;
    /* Fills in the kernels for an open instance's request: its bits, storage and `precise`, and an
     * instruction set that it allows. It leaves them NULL for a form that has none. The core asks
     * just after `open`; others may ask again, from any thread, and get the same answer. */
    void (*choose)(const void *state, const npk_request *request, npk_kernels *kernels);
} npk_kernel_chooser;

#ifdef __cplusplus
}
#endif

#endif
