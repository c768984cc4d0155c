/* Eight lanes. Include simd.h. */
#include <immintrin.h>

#define X86(operation) _mm256_##operation

typedef __m256i x86_integers;
typedef vi vm;

SIMD_INLINE vm vf_less(vf a, vf b) { return a < b; }
SIMD_INLINE vm vf_less_equal(vf a, vf b) { return a <= b; }
SIMD_INLINE vm vf_equal(vf a, vf b) { return a == b; }
SIMD_INLINE vm vi_less(vi a, vi b) { return a < b; }
SIMD_INLINE uint32_t vm_bits(vm mask) { return (uint32_t)_mm256_movemask_ps((vf)mask); }
SIMD_INLINE vf vf_select(vm mask, vf yes, vf no) { return _mm256_blendv_ps(no, yes, (vf)mask); }
SIMD_INLINE vu vu_max(vu a, vu b) { return (vu)_mm256_max_epu32((__m256i)a, (__m256i)b); }

SIMD_INLINE vf vf_lookup(const void *table, vi index) {
    vf low = _mm256_permutevar8x32_ps(vf_load(table), (__m256i)index);
    vf high = _mm256_permutevar8x32_ps(vf_load((const float *)table + 8), (__m256i)index);
    return _mm256_blendv_ps(low, high, (vf)((vu)index << 28));
}

SIMD_INLINE vf quads_load(const char *from, size_t step) {
    return _mm256_loadu2_m128((const float *)(from + step), (const float *)from);
}

SIMD_INLINE void put_vector(float *to, vf a, bool uncached) {
    uncached ? X86(stream_ps)(to, a) : X86(storeu_ps)(to, a);
}

/* Blends run on any port, and an insertion on few. */
SIMD_INLINE vf tight_quads_load(const char *from) {
    return _mm256_blend_ps(_mm256_loadu_ps((const float *)from),
                           _mm256_loadu_ps((const float *)from + 8), 0xF0);
}

/* The low halves of all three, then the high halves. */
SIMD_INLINE void store_quads(float *to, vf a, vf b, vf c, bool uncached) {
    put_vector(to, _mm256_insertf128_ps(a, _mm256_castps256_ps128(b), 1), uncached);
    put_vector(to + 8, _mm256_blend_ps(c, a, 0xF0), uncached);
    put_vector(to + 16, _mm256_permute2f128_ps(b, c, 0x31), uncached);
}

SIMD_INLINE vu vu_load_u16(const void *from) {
    return (vu)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
}

SIMD_INLINE void vu_store_u16(void *to, vu a) {
    __m128i low = _mm256_castsi256_si128((__m256i)a);
    _mm_storeu_si128(to, _mm_packus_epi32(low, _mm256_extracti128_si256((__m256i)a, 1)));
}

SIMD_INLINE vu vu_join_halves(vu low, vu high) {
    return (vu)_mm256_blend_epi16((__m256i)low, (__m256i)(high << 16), 0xAA);
}

/* The even runs of 64 bits, then the odd ones. */
SIMD_INLINE vu unzip_64(x86_integers a) { return (vu)_mm256_permute4x64_epi64(a, 0xD8); }
