/* Two int16s in each lane, for twice the work an instruction; and transposing by fours.
 *
 *   vp                 2 * LANES of them. C's operators wrap around, and its >> is unsigned.
 *   vp_min, vp_max, vp_abs, vp_shift_right     signed
 *   vp_mul_high        a * b >> 16, signed
 *   vp_dot             in each lane, the sum of the two signed products
 */
#ifndef NORMPACK_KIT_SIMD_PAIRS_H
#define NORMPACK_KIT_SIMD_PAIRS_H

#include "simd.h"

typedef uint16_t vp __attribute__((vector_size(4 * LANES)));
typedef int16_t vp_signed __attribute__((vector_size(4 * LANES)));

#if defined(X86)
#if LANES == 4
typedef __m128i x86_integers;
#endif
#define PAIRWISE(operation, a, b) X86(operation##_epi16)((x86_integers)(a), (x86_integers)(b))
SIMD_INLINE vp vp_min(vp a, vp b) { return (vp)PAIRWISE(min, a, b); }
SIMD_INLINE vp vp_max(vp a, vp b) { return (vp)PAIRWISE(max, a, b); }
SIMD_INLINE vp vp_mul_high(vp a, vp b) { return (vp)PAIRWISE(mulhi, a, b); }
SIMD_INLINE vi vp_dot(vp a, vp b) { return (vi)PAIRWISE(madd, a, b); }
#elif defined(SIMD_NEON)
SIMD_INLINE vp vp_min(vp a, vp b) { return (vp)vminq_s16((int16x8_t)a, (int16x8_t)b); }
SIMD_INLINE vp vp_max(vp a, vp b) { return (vp)vmaxq_s16((int16x8_t)a, (int16x8_t)b); }

SIMD_INLINE int32x4x2_t wide_products(vp a, vp b) {
    return (int32x4x2_t){{vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                          vmull_high_s16((int16x8_t)a, (int16x8_t)b)}};
}

SIMD_INLINE vp vp_mul_high(vp a, vp b) {
    const int32x4x2_t products = wide_products(a, b);
    return (vp)vuzp2q_s16((int16x8_t)products.val[0], (int16x8_t)products.val[1]);
}

SIMD_INLINE vi vp_dot(vp a, vp b) {
    const int32x4x2_t products = wide_products(a, b);
    return vpaddq_s32(products.val[0], products.val[1]);
}
#elif defined(SIMD_SIMD128)
SIMD_INLINE vp vp_min(vp a, vp b) { return (vp)wasm_i16x8_min((v128_t)a, (v128_t)b); }
SIMD_INLINE vp vp_max(vp a, vp b) { return (vp)wasm_i16x8_max((v128_t)a, (v128_t)b); }
SIMD_INLINE vi vp_dot(vp a, vp b) { return wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b); }

SIMD_INLINE vp vp_mul_high(vp a, vp b) {
    return __builtin_shufflevector((vp)wasm_i32x4_extmul_low_i16x8((v128_t)a, (v128_t)b),
                                   (vp)wasm_i32x4_extmul_high_i16x8((v128_t)a, (v128_t)b), 1, 3, 5,
                                   7, 9, 11, 13, 15);
}
#else
SIMD_INLINE vp vp_min(vp a, vp b) { return a ^ ((a ^ b) & (vp)((vp_signed)b < (vp_signed)a)); }
SIMD_INLINE vp vp_max(vp a, vp b) { return a ^ b ^ vp_min(a, b); }
SIMD_INLINE vi wide_product(vp a, vp b, int half) { return (int16_t)a[half] * (int16_t)b[half]; }
SIMD_INLINE vi vp_dot(vp a, vp b) { return wide_product(a, b, 0) + wide_product(a, b, 1); }

SIMD_INLINE vp vp_mul_high(vp a, vp b) {
    return (vp){(uint16_t)(wide_product(a, b, 0) >> 16), (uint16_t)(wide_product(a, b, 1) >> 16)};
}
#endif

SIMD_INLINE vp vp_abs(vp a) {
#if LANES >= 8
    return (vp)X86(abs_epi16)((x86_integers)a);
#elif defined(SIMD_NEON)
    return (vp)vabsq_s16((int16x8_t)a);
#else
    return vp_max(a, -a);
#endif
}

SIMD_INLINE vp vp_splat(int value) { return (uint16_t)value + (vp){0}; }
SIMD_INLINE vp vp_shift_right(vp a, int bits) { return (vp)((vp_signed)a >> bits); }

/* The low halves of two lanes, and their high halves. */
SIMD_INLINE vp vp_of_lows(vu first, vu second) {
#if LANES >= 8
    return (vp)vu_join_halves(first, second);
#else
    return (vp)((first & 0xFFFF) | second << 16);
#endif
}

SIMD_INLINE vp vp_of_highs(vu first, vu second) {
    return (vp)(first >> 16 | (second & 0xFFFF0000));
}

/* The values must fit. */
SIMD_INLINE vp vp_round(vf first, vf second) {
    return vp_of_lows((vu)vf_round(first), (vu)vf_round(second));
}

SIMD_INLINE vp vp_round_twice(vf both) { return vp_round(both, both); }
SIMD_INLINE vp vp_swap(vp a) { return (vp)((vu)a << 16 | (vu)a >> 16); }
SIMD_INLINE vi vp_second(vp a) { return (vi)a >> 16; }

/* Of 4 * LANES values in a row, a[i] becomes the i-th of each four. Which lane a four gets depends
 * on the instruction set, but doing this again undoes it. */
SIMD_INLINE void transpose_fours(vf a[4]) {
#if defined(SIMD_NEON)
    const vf even02 = vuzp1q_f32(a[0], a[1]), odd02 = vuzp2q_f32(a[0], a[1]);
    const vf even13 = vuzp1q_f32(a[2], a[3]), odd13 = vuzp2q_f32(a[2], a[3]);
    a[0] = vuzp1q_f32(even02, even13);
    a[1] = vuzp1q_f32(odd02, odd13);
    a[2] = vuzp2q_f32(even02, even13);
    a[3] = vuzp2q_f32(odd02, odd13);
#elif LANES > 1
    const vf low01 = ZIP_LOW(a[0], a[1]), high01 = ZIP_HIGH(a[0], a[1]);
    const vf low23 = ZIP_LOW(a[2], a[3]), high23 = ZIP_HIGH(a[2], a[3]);
    a[0] = PICK(low01, 0, 1, low23, 0, 1);
    a[1] = PICK(low01, 2, 3, low23, 2, 3);
    a[2] = PICK(high01, 0, 1, high23, 0, 1);
    a[3] = PICK(high01, 2, 3, high23, 2, 3);
#else
    (void)a;
#endif
}

/* Which four transpose_fours gives a lane. */
SIMD_INLINE uint32_t four_in_lane(uint32_t lane) { return lane % 4 * (LANES / 4) + lane / 4; }

#endif
