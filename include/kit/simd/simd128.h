/* Four lanes on WebAssembly. Include simd.h. */
#include <wasm_simd128.h>

#include "four-lanes.h"

SIMD_INLINE vu vf_bits(vf a) { return (vu)a; }
SIMD_INLINE vf vf_from_bits(vu a) { return (vf)a; }
SIMD_INLINE uint32_t vm_bits(vm mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }

/* The pseudo-minimum is b < a ? b : a. */
SIMD_INLINE vf vf_min(vf a, vf b) { return (vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
SIMD_INLINE vf vf_max(vf a, vf b) { return (vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
SIMD_INLINE vu vu_max(vu a, vu b) { return (vu)wasm_u32x4_max((v128_t)a, (v128_t)b); }
SIMD_INLINE vf vf_rough_mul_add(vf a, vf b, vf c) { return a * b + c; }
SIMD_INLINE vf vf_sqrt(vf a) { return (vf)wasm_f32x4_sqrt((v128_t)a); }
SIMD_INLINE vi vf_truncate(vf a) { return wasm_i32x4_trunc_sat_f32x4((v128_t)a); }
SIMD_INLINE vi vf_round(vf a) { return vf_truncate((vf)wasm_f32x4_nearest((v128_t)a)); }
SIMD_INLINE vf vf_from_int(vi a) { return __builtin_convertvector(a, vf); }

#define PICK(a, a0, a1, b, b0, b1) __builtin_shufflevector(a, b, a0, a1, 4 + (b0), 4 + (b1))
#define ZIP_LOW(a, b) __builtin_shufflevector(a, b, 0, 4, 1, 5)
#define ZIP_HIGH(a, b) __builtin_shufflevector(a, b, 2, 6, 3, 7)

SIMD_INLINE void vf_store_fence(void) {}

SIMD_INLINE void store_quads(float *to, vf a, vf b, vf c, bool uncached) {
    (void)uncached;
    wasm_v128_store(to, (v128_t)a);
    wasm_v128_store(to + 4, (v128_t)b);
    wasm_v128_store(to + 8, (v128_t)c);
}

#include "quads.h"

SIMD_INLINE void v3_store_strided(char *to, size_t stride, v3 a) {
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++)
        memcpy(to + lane * stride, (float[]){a.x[lane], a.y[lane], a.z[lane]}, 3 * sizeof(float));
}

SIMD_INLINE vu vu_load_u16(const void *from) { return (vu)wasm_u32x4_load16x4(from); }

SIMD_INLINE void vu_store_u16(void *to, vu a) {
    wasm_v128_store64_lane(to, wasm_u16x8_narrow_i32x4((v128_t)a, (v128_t)a), 0);
}
