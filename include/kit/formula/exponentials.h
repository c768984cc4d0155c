/* GLSL's exponentials and logarithms, as polynomials on vectors. What operations.h says of names
 * and bits holds here too. */
#ifndef NORMPACK_KIT_FORMULA_EXPONENTIALS_H
#define NORMPACK_KIT_FORMULA_EXPONENTIALS_H

#include <float.h>

#include "operations.h"

#define INFINITE_BITS 0x7F800000u

/* Taylor's series of the fraction, scaled in two halves to reach the ends of the range. */
SIMD_INLINE vf exp2_f(vf a) {
    a = vf_clamp(a, -160, 160);
    const vf whole = roundEven_f(a), f = a - whole;
    const vf high =
        9.61812911e-3f + f * (1.33335581e-3f + f * (1.54035304e-4f + f * 1.52527338e-5f));
    const vf series =
        1.0f + f * (0.693147181f + f * (0.240226507f + f * (5.55041087e-2f + f * high)));
    const vu exponents = i_from_f(whole) + 2 * 127, half = exponents >> 1;
    return series * vf_from_bits(half << 23) * vf_from_bits((exponents - half) << 23);
}

/* The series of atanh, for a significand within a factor of sqrt(2) of 1. */
SIMD_INLINE vf log2_f(vf a) {
    const vm is_tiny = vf_less(a, vf_splat(FLT_MIN));
    const vu bits = vf_bits(vf_select(is_tiny, a * 0x1p24f, a));
    const vu exponent = (vu)((vi)(bits - float_bits(0.707106781f)) >> 23);
    const vf significand = vf_from_bits(bits - (exponent << 23));
    const vf r = (significand - 1.0f) / (significand + 1.0f), s = r * r;
    const vf series =
        r * (2.88539008f +
             s * (0.961796694f + s * (0.577078016f + s * (0.412198583f + s * 0.320598898f))));
    const vf result = (f_from_i(exponent) - one_if(is_tiny) * 24.0f) + series;
    const vm is_usual = vm_and(vf_less(vf_splat(0), a), vf_less(a, vf_of(INFINITE_BITS)));
    const vf unusual = vf_select(vf_negative(a), vf_of(INFINITE_BITS | 1 << 22), a);
    return vf_select(vf_equal(a, vf_splat(0)), -vf_of(INFINITE_BITS),
                     vf_select(is_usual, result, unusual));
}

SIMD_INLINE vf exp_f(vf a) { return exp2_f(a * 1.44269504f); }
SIMD_INLINE vf log_f(vf a) { return log2_f(a) * 0.693147181f; }
SIMD_INLINE vf pow_f(vf a, vf power) { return exp2_f(power * log2_f(a)); }

#endif
