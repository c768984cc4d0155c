/* For a formula that defines $to_code and $from_code. The ABI has components between a normal and
 * its code, so here they are the code's two halves. Kernels leave that step out. */
#ifndef NORMPACK_KIT_FORMULA_CODES_H
#define NORMPACK_KIT_FORMULA_CODES_H

#include <kit/blocks.h>
#include <kit/intake.h>
#include <kit/simd/u24.h>

#include "exponentials.h"
#include "state.h"

SIMD_INLINE vu to_code(const void *state, v3 normal);
SIMD_INLINE v3 from_code(const void *state, vu code);

SIMD_INLINE v3 dequantize(NO_STATE, vu code) {
    return two(f_from_i(code & 0xFFFF), f_from_i(code >> 16));
}

SIMD_INLINE vu half_of_code(vf component) {
    return (vu)vf_round(clamp_f(component, vf_splat(0), vf_splat(0xFFFF)));
}

SIMD_INLINE vu quantize(NO_STATE, __attribute__((unused)) v3 normal, v3 halves) {
    return half_of_code(halves.x) | half_of_code(halves.y) << 16;
}

SIMD_INLINE v3 encode(const void *state, v3 normal) {
    return dequantize(state, to_code(state, normal));
}

SIMD_INLINE v3 decode(const void *state, v3 halves) {
    const uint32_t *s = state;
    return from_code(state, quantize(state, halves, halves) & s[STATE_CODE_MASK]);
}

#if HAS_KERNELS
static int pack_codes(const void *restrict state, const npk_run *given, void *restrict codes,
                      const float *restrict normals) {
    const npk_run run = *given;
    const size_t size = ((const uint32_t *)state)[STATE_CODE_SIZE];
    const char *from = (const char *)normals;
    for (char *to = codes, *end = to + run.count * size; to < end;
         to += LANES * size, from += LANES * run.normal_stride) {
        const v3 normal = normals_at(from, run.normal_stride);
        if (RARELY(!passes(run, excess_in(run, normal))))
            return 0;
        const vu code = to_code(state, normal);
        if (size == 2)
            vu_store_u16(to, code);
        else if (size == 3)
            vu_store_u24(to, code);
        else
            put_vector((float *)to, vf_from_bits(code), false);
    }
    return 1;
}

static void unpack_codes(const void *restrict state, const npk_run *given, float *restrict normals,
                         const void *restrict codes) {
    const npk_run run = *given;
    const uint32_t *s = state;
    const size_t size = s[STATE_CODE_SIZE];
    char *to = (char *)normals;
    for (const char *from = codes, *end = from + run.count * size; from < end;
         from += LANES * size, to += LANES * run.normal_stride) {
        const vu code = size == 2   ? vu_load_u16(from)
                        : size == 3 ? vu_load_u24(from)
                                    : vu_load(from);
        const v3 normal = from_code(state, code & s[STATE_CODE_MASK]);
        if (run.normal_stride != TIGHT_STRIDE)
            v3_store_strided(to, run.normal_stride, normal);
        else if (run.uncached)
            v3_store_tight((float *)to, normal, true);
        else
            v3_store_tight((float *)to, normal, false);
    }
}

static void choose_kernels(const npk_request *request, npk_kernels *kernels) {
    if (request->bits <= 8)
        return;
    kernels->any_stride = 1;
    kernels->pack = pack_codes;
    kernels->unpack = unpack_codes;
}
#define CODE_KERNELS choose_kernels
#else
#define CODE_KERNELS NULL
#endif

#define FORMULA_CODES(name)                                                                        \
    BUILTIN_MAP_LOOPS(2)                                                                           \
    BUILTIN_QUANTIZE_LOOP(2)                                                                       \
    BUILTIN_DEQUANTIZE_LOOP(2)                                                                     \
    BUILTIN_EXPORT(name, 2, quantize_block, dequantize_block, CODE_KERNELS)

#endif
