/* Float64 vectors, with the same bits on every instruction set.
 *
 *   vd    one register of doubles: half of a vf's lanes, or the only one in the scalar build.
 *         Use C's arithmetic operators on it.
 *   vdm   the result of a comparison. Use only the functions.
 *
 * A vector as wide as a vf would span two registers, and gcc compares those lane by lane. So a
 * formula runs once for each part:
 *
 *     vd root[PARTS];
 *     FOR_EACH_PART(part) { root[part] = vd_sqrt(vd_from_float(a, part)); }
 *     return vf_from_parts(root);
 *
 * Each instruction set supplies:
 *   vd_from_float, vd_from_int   one part of a vf or vi
 *   vf_from_parts                to the nearest float
 *   vi_from_parts                toward zero, of values that fit
 *   vd_min, vd_max               as vf_min and vf_max
 *   vd_sqrt, vd_abs, vd_less, vd_less_equal, vd_equal, vd_select
 */
#ifndef NORMPACK_KIT_SIMD_DOUBLE_H
#define NORMPACK_KIT_SIMD_DOUBLE_H

#include "simd.h"

#ifdef SIMD_SCALAR
#define PARTS 1
typedef double vd;
#else
#define PARTS 2
typedef double vd __attribute__((vector_size(4 * LANES)));
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */
#define FOR_EACH_PART(part) _Pragma("GCC unroll 2") for (int part = 0; (part) < PARTS; (part)++)

SIMD_INLINE vd vd_splat(double value) { return value - (vd){0}; }

#if defined(SIMD_SCALAR)

typedef int vdm;

SIMD_INLINE vd vd_from_float(vf a, int part) { return (void)part, (vd)a; }
SIMD_INLINE vd vd_from_int(vi a, int part) { return (void)part, (vd)a; }
SIMD_INLINE vf vf_from_parts(const vd a[PARTS]) { return (vf)a[0]; }
SIMD_INLINE vi vi_from_parts(const vd a[PARTS]) { return (vi)a[0]; }
SIMD_INLINE vd vd_sqrt(vd a) { return sqrt(a); }
SIMD_INLINE vd vd_abs(vd a) { return fabs(a); }
SIMD_INLINE vd vd_select(vdm mask, vd yes, vd no) { return mask ? yes : no; }

#elif defined(SIMD_NEON)

typedef uint64x2_t vdm;

SIMD_INLINE vd vd_from_float(vf a, int part) {
    return part ? vcvt_high_f64_f32(a) : vcvt_f64_f32(vget_low_f32(a));
}

SIMD_INLINE vd vd_from_int(vi a, int part) {
    return vcvtq_f64_s64(part ? vmovl_high_s32(a) : vmovl_s32(vget_low_s32(a)));
}

SIMD_INLINE vf vf_from_parts(const vd a[PARTS]) {
    return vcvt_high_f32_f64(vcvt_f32_f64(a[0]), a[1]);
}

SIMD_INLINE vi vi_from_parts(const vd a[PARTS]) {
    return vmovn_high_s64(vmovn_s64(vcvtq_s64_f64(a[0])), vcvtq_s64_f64(a[1]));
}

SIMD_INLINE vd vd_sqrt(vd a) { return vsqrtq_f64(a); }
SIMD_INLINE vd vd_abs(vd a) { return vabsq_f64(a); }
SIMD_INLINE vd vd_select(vdm mask, vd yes, vd no) { return vbslq_f64(mask, yes, no); }

#elif defined(SIMD_SIMD128)

typedef v128_t vdm;

SIMD_INLINE v128_t part_of(vi a, int part) { return part ? PICK(a, 2, 3, a, 2, 3) : a; }
SIMD_INLINE vi joined(v128_t low, v128_t high) { return PICK(low, 0, 1, high, 0, 1); }

SIMD_INLINE vd vd_from_float(vf a, int part) {
    return (vd)wasm_f64x2_promote_low_f32x4(part_of((vi)a, part));
}

SIMD_INLINE vd vd_from_int(vi a, int part) {
    return (vd)wasm_f64x2_convert_low_i32x4(part_of(a, part));
}

SIMD_INLINE vf vf_from_parts(const vd a[PARTS]) {
    return (vf)joined(wasm_f32x4_demote_f64x2_zero((v128_t)a[0]),
                      wasm_f32x4_demote_f64x2_zero((v128_t)a[1]));
}

SIMD_INLINE vi vi_from_parts(const vd a[PARTS]) {
    return joined(wasm_i32x4_trunc_sat_f64x2_zero((v128_t)a[0]),
                  wasm_i32x4_trunc_sat_f64x2_zero((v128_t)a[1]));
}

SIMD_INLINE vd vd_sqrt(vd a) { return (vd)wasm_f64x2_sqrt((v128_t)a); }
SIMD_INLINE vd vd_abs(vd a) { return (vd)wasm_f64x2_abs((v128_t)a); }

SIMD_INLINE vd vd_select(vdm mask, vd yes, vd no) {
    return (vd)wasm_v128_bitselect((v128_t)yes, (v128_t)no, mask);
}

#else

#if defined(SIMD_AVX512)
typedef __mmask8 vdm;
#define X86_PART(a, part) ((part) ? _mm512_extractf32x8_ps(a, 1) : _mm512_castps512_ps256(a))
#define X86_JOIN(low, high)                                                                        \
    _mm512_insertf32x8(_mm512_castps256_ps512((__m256)(low)), (__m256)(high), 1)
#define X86_INTEGERS __m256i

SIMD_INLINE vd vd_select(vdm mask, vd yes, vd no) { return _mm512_mask_blend_pd(mask, no, yes); }
#elif defined(SIMD_AVX2)
typedef __m256i vdm;
#define X86_PART(a, part) ((part) ? _mm256_extractf128_ps(a, 1) : _mm256_castps256_ps128(a))
#define X86_JOIN(low, high) _mm256_set_m128((__m128)(high), (__m128)(low))
#define X86_INTEGERS __m128i

SIMD_INLINE vd vd_select(vdm mask, vd yes, vd no) { return _mm256_blendv_pd(no, yes, (vd)mask); }
#else
typedef __m128i vdm;
#define X86_PART(a, part) ((part) ? (vf)_mm_movehl_ps(a, a) : (a))
#define X86_JOIN(low, high) _mm_movelh_ps((__m128)(low), (__m128)(high))
#define X86_INTEGERS __m128i

SIMD_INLINE vd vd_select(vdm mask, vd yes, vd no) {
    return (vd)(((vdm)yes & mask) | ((vdm)no & ~mask));
}
#endif

SIMD_INLINE vd vd_from_float(vf a, int part) { return X86(cvtps_pd)(X86_PART(a, part)); }

SIMD_INLINE vd vd_from_int(vi a, int part) {
    return X86(cvtepi32_pd)((X86_INTEGERS)X86_PART((vf)a, part));
}

SIMD_INLINE vf vf_from_parts(const vd a[PARTS]) {
    return X86_JOIN(X86(cvtpd_ps)(a[0]), X86(cvtpd_ps)(a[1]));
}

SIMD_INLINE vi vi_from_parts(const vd a[PARTS]) {
    return (vi)X86_JOIN(X86(cvttpd_epi32)(a[0]), X86(cvttpd_epi32)(a[1]));
}

SIMD_INLINE vd vd_sqrt(vd a) { return X86(sqrt_pd)(a); }
SIMD_INLINE vd vd_abs(vd a) { return X86(andnot_pd)(vd_splat(-0.0), a); }
SIMD_INLINE vd vd_min(vd a, vd b) { return X86(min_pd)(a, b); }
SIMD_INLINE vd vd_max(vd a, vd b) { return X86(max_pd)(a, b); }

#endif

#ifdef SIMD_AVX512
SIMD_INLINE vdm vd_less(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
SIMD_INLINE vdm vd_less_equal(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
SIMD_INLINE vdm vd_equal(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
#else
SIMD_INLINE vdm vd_less(vd a, vd b) { return (vdm)(a < b); }
SIMD_INLINE vdm vd_less_equal(vd a, vd b) { return (vdm)(a <= b); }
SIMD_INLINE vdm vd_equal(vd a, vd b) { return (vdm)(a == b); }
#endif

#ifndef X86
SIMD_INLINE vd vd_min(vd a, vd b) { return vd_select(vd_less(a, b), a, b); }
SIMD_INLINE vd vd_max(vd a, vd b) { return vd_select(vd_less(b, a), a, b); }
#endif

SIMD_INLINE vdm vdm_and(vdm a, vdm b) { return (vdm)(a & b); }
SIMD_INLINE vdm vdm_or(vdm a, vdm b) { return (vdm)(a | b); }
SIMD_INLINE vdm vd_negative(vd a) { return vd_less(a, vd_splat(0)); }
SIMD_INLINE vd vd_negate_if(vdm mask, vd a) { return vd_select(mask, -a, a); }

/* To the nearest even whole number, and downward, for |a| <= 2^51. Neither gives -0. */
SIMD_INLINE vd vd_round(vd a) { return (a + 0x1.8p52) - 0x1.8p52; }

SIMD_INLINE vd vd_floor(vd a) {
#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
    return X86(floor_pd)(a + 0.0);
#elif defined(SIMD_NEON)
    return vrndmq_f64(a + 0.0);
#else
    vd nearest = vd_round(a);
    return nearest - vd_select(vd_less(a, nearest), vd_splat(1), vd_splat(0));
#endif
}

/* Most instruction sets convert only signed integers, so these go by way of an offset of 2^31. */
SIMD_INLINE vd vd_from_uint(vu a, int part) {
    return vd_from_int((vi)(a ^ SIGN_BIT), part) + 0x1p31;
}

/* Of whole numbers from 0 to 2^32 - 1. */
SIMD_INLINE vu vu_from_parts(const vd a[PARTS]) {
    vd centred[PARTS];
    FOR_EACH_PART(part) { centred[part] = a[part] - 0x1p31; }
    return (vu)vi_from_parts(centred) ^ SIGN_BIT;
}

#endif
