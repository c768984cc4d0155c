/* Four lanes on any x86-64. Include simd.h. */
#include <emmintrin.h>

#define X86(operation) _mm_##operation

#include "four-lanes.h"

SIMD_INLINE uint32_t vm_bits(vm mask) { return (uint32_t)_mm_movemask_ps((vf)mask); }
SIMD_INLINE vu vu_max(vu a, vu b) { return (vu)vf_select(a > b, (vf)a, (vf)b); }

SIMD_INLINE void put_vector(float *to, vf a, bool uncached) {
    uncached ? X86(stream_ps)(to, a) : X86(storeu_ps)(to, a);
}

SIMD_INLINE void store_quads(float *to, vf a, vf b, vf c, bool uncached) {
    put_vector(to, a, uncached);
    put_vector(to + 4, b, uncached);
    put_vector(to + 8, c, uncached);
}

SIMD_INLINE vu vu_load_u16(const void *from) {
    return (vu)_mm_unpacklo_epi16(_mm_loadl_epi64(from), _mm_setzero_si128());
}

SIMD_INLINE void vu_store_u16(void *to, vu a) {
    __m128i extended = (__m128i)((vi)(a << 16) >> 16); /* the only pack saturates as signed */
    _mm_storel_epi64(to, _mm_packs_epi32(extended, extended));
}
