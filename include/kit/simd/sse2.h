/* Four lanes on any x86-64. Include simd.h. */
#include <emmintrin.h>

#define X86(operation) _mm_##operation

typedef vi vm;

SIMD_INLINE vm vf_less(vf a, vf b) { return a < b; }
SIMD_INLINE vm vf_less_equal(vf a, vf b) { return a <= b; }
SIMD_INLINE vm vf_equal(vf a, vf b) { return a == b; }
SIMD_INLINE vm vi_less(vi a, vi b) { return a < b; }
SIMD_INLINE uint32_t vm_bits(vm mask) { return (uint32_t)_mm_movemask_ps((vf)mask); }

SIMD_INLINE vf vf_select(vm mask, vf yes, vf no) {
    return (vf)(((vi)yes & mask) | ((vi)no & ~mask));
}

SIMD_INLINE vu vu_max(vu a, vu b) { return (vu)vf_select(a > b, (vf)a, (vf)b); }

SIMD_INLINE vf vf_lookup(const void *table, vi index) {
    int32_t lanes[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&lanes[lane], (const int32_t *)table + index[lane], sizeof *lanes);
    return (vf)(vi){lanes[0], lanes[1], lanes[2], lanes[3]};
}

SIMD_INLINE vf quads_load(const char *from, size_t step) {
    (void)step;
    return vf_load(from);
}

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
