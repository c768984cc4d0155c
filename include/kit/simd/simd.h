/* Vectors for the core and the built-in codecs. A formula is written once over these types and
 * compiled once for each instruction set, which -DSIMD_SSE2, -DSIMD_AVX2, -DSIMD_AVX512,
 * -DSIMD_NEON or -DSIMD_SIMD128 selects; with none it is scalar. Every operation gives the same
 * bits on all of them.
 *
 *   vf, vi, vu   LANES floats, int32s, uint32s. Use C's arithmetic and bit operators on them.
 *   vm           the result of a comparison. Use only the functions.
 *
 * Each instruction set's header supplies:
 *   vf_min, vf_max     a < b ? a : b, and a > b ? a : b: the second when either is NaN
 *   vf_round           to the nearest even integer; NaN gives one whose low 31 bits are zero
 *   vf_truncate, vf_from_int, vf_sqrt, vf_bits, vf_from_bits, vu_max
 *   vf_less, vf_less_equal, vf_equal, vi_less, vf_select, vm_bits (lane i in bit i)
 *   vf_lookup          table[index], from a 64-byte aligned table of 16
 *   vf_rough_mul_add   a * b + c, fused or not: the one exception, so never for a result
 *   v3_load_tight, v3_store_strided
 *   v3_store_tight     `uncached` needs 64-byte alignment, and vf_store_fence() after the last
 *   v3_load_strided    may read 4 bytes past each normal
 *   vu_load_u16, vu_store_u16 (of values that fit)
 *
 * Those of 8 lanes or more also supply what kernels need:
 *   vu_join_halves     the low 16 bits of each of two, the first lowest
 *   vu_narrow_halves   each 16 bits of a, then of b, as a byte; they must fit
 *   put_vector         a store at any address, or if `uncached` as for v3_store_tight
 */
#ifndef NORMPACK_KIT_SIMD_SIMD_H
#define NORMPACK_KIT_SIMD_SIMD_H

#include "exact.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <normpack/plugin.h>

#ifdef HAVE_CONFIG_H
#include <configured.h>
#endif

#define SIMD_INLINE static inline __attribute__((always_inline, unused))

#if defined(SIMD_AVX512)
#define LANES 16
#define SIMD_NAME(name) name##_avx512
#define SIMD_ISA NPK_ISA_AVX512
#elif defined(SIMD_AVX2)
#define LANES 8
#define SIMD_NAME(name) name##_avx2
#define SIMD_ISA NPK_ISA_AVX2
#elif defined(SIMD_SSE2)
#define LANES 4
#define SIMD_NAME(name) name##_sse2
#define SIMD_ISA NPK_ISA_SSE2
#elif defined(SIMD_NEON)
#define LANES 4
#define SIMD_NAME(name) name##_neon
#define SIMD_ISA NPK_ISA_NEON
#elif defined(SIMD_SIMD128)
#define LANES 4
#define SIMD_NAME(name) name##_simd128
#define SIMD_ISA NPK_ISA_SIMD128
#else
#define SIMD_SCALAR 1
#define LANES 1
#define SIMD_NAME(name) name##_scalar
#define SIMD_ISA NPK_ISA_SCALAR
#endif

/* -DNPKI_COMPACT puts size before speed: there are no kernels, and a stage is one function for all
 * forms, strides and callers. */
#ifdef NPKI_COMPACT
#define SPECIALIZES 0
#define SIMD_STAGE static __attribute__((noinline, unused))
#define UNROLLED
#else
#define SPECIALIZES 1
#define SIMD_STAGE SIMD_INLINE
#define UNROLLED _Pragma("GCC unroll 4")
#endif

#ifdef SIMD_SCALAR
typedef float vf;
typedef int32_t vi;
typedef uint32_t vu;
#else
typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));
#endif

typedef struct {
    vf x, y, z;
} v3;

#define SIGN_BIT 0x80000000u
#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* Subtracting +0 keeps every value, -0 included. */
SIMD_INLINE vf vf_splat(float value) { return value - (vf){0}; }
SIMD_INLINE vi vi_splat(int32_t value) { return value + (vi){0}; }
SIMD_INLINE vu vu_splat(uint32_t value) { return value + (vu){0}; }

SIMD_INLINE uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

SIMD_INLINE vf vf_load(const void *from) {
    vf value;
    memcpy(&value, from, sizeof value);
#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
    __asm__("" : "+v"(value)); /* or gcc loads it again for each use, and wide loads are dear */
#endif
    return value;
}

SIMD_INLINE vu vu_load(const void *from) {
    vu value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Typed stores cannot alias the pointers and sizes that a loop keeps in registers. */
SIMD_INLINE void vf_store(float *aligned, vf value) { *(vf *)aligned = value; }
SIMD_INLINE void vu_store(uint32_t *aligned, vu value) { *(vu *)aligned = value; }

#if defined(SIMD_SCALAR)
#include "scalar.h"
#elif defined(SIMD_NEON)
#include "neon.h"
#elif defined(SIMD_SIMD128)
#include "simd128.h"
#else
#include "x86.h"
#endif

SIMD_INLINE vm vm_and(vm a, vm b) { return (vm)(a & b); }
SIMD_INLINE vm vm_or(vm a, vm b) { return (vm)(a | b); }
SIMD_INLINE vm vm_not(vm a) { return (vm)~a; }

SIMD_INLINE vu vu_select(vm mask, vu yes, vu no) {
    return vf_bits(vf_select(mask, vf_from_bits(yes), vf_from_bits(no)));
}

SIMD_INLINE vi vi_select(vm mask, vi yes, vi no) { return (vi)vu_select(mask, (vu)yes, (vu)no); }
#if LANES < 8
SIMD_INLINE vi vi_min(vi a, vi b) { return vi_select(vi_less(a, b), a, b); }
SIMD_INLINE vi vi_max(vi a, vi b) { return vi_select(vi_less(b, a), a, b); }
#endif
SIMD_INLINE vm vu_less(vu a, vu b) { return vi_less((vi)(a ^ SIGN_BIT), (vi)(b ^ SIGN_BIT)); }

/* On x86, an integer instruction between two float ones costs two cycles more. */
#ifdef X86
SIMD_INLINE vf vf_keep(vf a, vu bits) { return X86(and_ps)(a, (vf)bits); }
SIMD_INLINE vf vf_flip(vf a, vu sign_bit) { return X86(xor_ps)(a, (vf)sign_bit); }
#else
SIMD_INLINE vf vf_keep(vf a, vu bits) { return vf_from_bits(vf_bits(a) & bits); }
SIMD_INLINE vf vf_flip(vf a, vu sign_bit) { return vf_from_bits(vf_bits(a) ^ sign_bit); }
#endif

SIMD_INLINE vf vf_abs(vf a) { return vf_keep(a, vu_splat(~SIGN_BIT)); }
SIMD_INLINE vu vf_sign_bit(vf a) { return vf_bits(vf_keep(a, vu_splat(SIGN_BIT))); }
SIMD_INLINE vm vf_negative(vf a) { return vf_less(a, vf_splat(0)); }

SIMD_INLINE vf vf_negate_if(vm mask, vf a) {
#ifdef SIMD_AVX512
    return _mm512_mask_xor_ps(a, mask, a, vf_splat(-0.0f));
#else
    return vf_flip(a, vf_sign_bit(vf_from_bits((vu)mask)));
#endif
}

SIMD_INLINE vi vi_add_one_if(vm mask, vi a) {
#ifdef SIMD_AVX512
    return (vi)_mm512_mask_add_epi32((__m512i)a, mask, (__m512i)a, _mm512_set1_epi32(1));
#else
    return (vi)((vu)a - (vu)mask);
#endif
}

/* vf_lookup, for an index below 8. */
SIMD_INLINE vf vf_lookup8(const void *table, vi index) {
#ifdef SIMD_AVX2
    return _mm256_permutevar8x32_ps(vf_load(table), (__m256i)index);
#else
    return vf_lookup(table, index);
#endif
}

SIMD_INLINE vf vf_nan_to_zero(vf a) { return vf_select(vf_equal(a, a), a, vf_splat(0)); }

/* NaN passes through. */
SIMD_INLINE vf vf_clamp(vf a, float low, float high) {
    return vf_min(vf_splat(high), vf_max(vf_splat(low), a));
}

SIMD_INLINE v3 v3_load(const float *x, const float *y, const float *z, size_t i) {
    return (v3){vf_load(x + i), vf_load(y + i), vf_load(z + i)};
}

SIMD_INLINE void v3_store(float *x, float *y, float *z, size_t i, v3 a) {
    vf_store(x + i, a.x);
    vf_store(y + i, a.y);
    vf_store(z + i, a.z);
}

SIMD_INLINE v3 v3_select(vm mask, v3 yes, v3 no) {
    return (v3){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y),
                vf_select(mask, yes.z, no.z)};
}

SIMD_INLINE v3 v3_scale(v3 a, vf factor) { return (v3){a.x * factor, a.y * factor, a.z * factor}; }
SIMD_INLINE vf v3_length2(v3 a) { return (a.x * a.x + a.y * a.y) + a.z * a.z; }
SIMD_INLINE vf v3_largest(v3 a) { return vf_max(vf_max(vf_abs(a.x), vf_abs(a.y)), vf_abs(a.z)); }

SIMD_INLINE vf v3_distance2(v3 a, v3 b) {
    return v3_length2((v3){a.x - b.x, a.y - b.y, a.z - b.z});
}

SIMD_INLINE v3 v3_normalize(v3 a) { return v3_scale(a, 1.0f / vf_sqrt(v3_length2(a))); }

/* SIMD_VARIANTS(X, name) calls X(name, isa) for each instruction set built, best first. A build
 * that lists none is scalar. */
#ifdef SIMD_VECTOR_ISAS
#define SIMD_VARIANTS(X, name) SIMD_VECTOR_ISAS(X, name) X(name, scalar)
#else
#define SIMD_VARIANTS(X, name) X(name, scalar)
#endif

#endif
