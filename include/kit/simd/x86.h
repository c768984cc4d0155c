/* What SSE2, AVX2 and AVX-512 share. Include simd.h. */
#if defined(SIMD_AVX512)
#include "avx512.h"
#elif defined(SIMD_AVX2)
#include "avx2.h"
#else
#include "sse2.h"
#endif

SIMD_INLINE vu vf_bits(vf a) { return (vu)a; }
SIMD_INLINE vf vf_from_bits(vu a) { return (vf)a; }
SIMD_INLINE vf vf_min(vf a, vf b) { return X86(min_ps)(a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return X86(max_ps)(a, b); }
SIMD_INLINE vf vf_sqrt(vf a) { return X86(sqrt_ps)(a); }
SIMD_INLINE vi vf_round(vf a) { return (vi)X86(cvtps_epi32)(a); }
SIMD_INLINE vi vf_truncate(vf a) { return (vi)X86(cvttps_epi32)(a); }
SIMD_INLINE void vf_store_fence(void) { _mm_sfence(); }

SIMD_INLINE vf vf_rough_mul_add(vf a, vf b, vf c) {
#ifdef SIMD_SSE2
    return a * b + c;
#else
    return X86(fmadd_ps)(a, b, c);
#endif
}

SIMD_INLINE vf vf_from_int(vi a) { return __builtin_convertvector(a, vf); }

#if LANES >= 8
SIMD_INLINE vi vi_min(vi a, vi b) { return (vi)X86(min_epi32)((x86_integers)a, (x86_integers)b); }
SIMD_INLINE vi vi_max(vi a, vi b) { return (vi)X86(max_epi32)((x86_integers)a, (x86_integers)b); }

SIMD_INLINE vu vu_narrow_halves(vu a, vu b, bool is_signed) {
    return unzip_64(is_signed ? X86(packs_epi16)((x86_integers)a, (x86_integers)b)
                              : X86(packus_epi16)((x86_integers)a, (x86_integers)b));
}
#endif

/* Within each 128 bits: two lanes of a, then two of b. */
#define PICK(a, a0, a1, b, b0, b1) X86(shuffle_ps)(a, b, _MM_SHUFFLE(b1, b0, a1, a0))
#define ZIP_LOW X86(unpacklo_ps)
#define ZIP_HIGH X86(unpackhi_ps)

#include "quads.h"

/* Spilled once, then moved 8 and 4 bytes at a time, so the gaps are never written. */
SIMD_INLINE void v3_store_strided(char *to, size_t stride, v3 a) {
#ifdef SIMD_AVX512
    if (stride <= WIDEST_SPACING) {
        stride == 16 ? store_spaced(to, 16, 4, a) : store_spaced(to, stride, 2, a);
        return;
    }
#endif
    _Alignas(64) float xy[2][LANES], z[LANES];
    vf_store(xy[0], ZIP_LOW(a.x, a.y));
    vf_store(xy[1], ZIP_HIGH(a.x, a.y));
    vf_store(z, a.z);
    __asm__(""
            : "+m"(xy), "+m"(z)); /* loads are cheaper than the shuffles that would replace them */
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++) {
        memcpy(to + lane * stride, &xy[lane / 2 % 2][lane / 4 * 4 + lane % 2 * 2], 8);
        memcpy(to + lane * stride + 8, &z[lane], 4);
    }
}
