/* Sixteen lanes, with comparisons in mask registers. Include simd.h. */
#include <immintrin.h>

#define X86(operation) _mm512_##operation

typedef __mmask16 vm;

SIMD_INLINE vm vf_less(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
SIMD_INLINE vm vf_less_equal(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
SIMD_INLINE vm vf_equal(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
SIMD_INLINE vm vi_less(vi a, vi b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
SIMD_INLINE uint32_t vm_bits(vm mask) { return mask; }
SIMD_INLINE vf vf_select(vm mask, vf yes, vf no) { return _mm512_mask_blend_ps(mask, no, yes); }
SIMD_INLINE vu vu_max(vu a, vu b) { return (vu)_mm512_max_epu32((__m512i)a, (__m512i)b); }

SIMD_INLINE vf vf_lookup(const void *table, vi index) {
    return _mm512_permutexvar_ps((__m512i)index, vf_load(table));
}

SIMD_INLINE vf quads_load(const char *from, size_t step) {
    vf quads = _mm512_castps128_ps512(_mm_loadu_ps((const float *)from));
    quads = _mm512_insertf32x4(quads, _mm_loadu_ps((const float *)(from + step)), 1);
    quads = _mm512_insertf32x4(quads, _mm_loadu_ps((const float *)(from + 2 * step)), 2);
    return _mm512_insertf32x4(quads, _mm_loadu_ps((const float *)(from + 3 * step)), 3);
}

/* Lane i is element index[i] of the 48 in a, b and c. */
SIMD_INLINE vf pick_of_48(vf a, vf b, vf c, vi index) {
    const vi lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vi in_c = index > 31;
    vf from_ab = _mm512_permutex2var_ps(a, (__m512i)index, b);
    return _mm512_permutex2var_ps(from_ab, (__m512i)((in_c & (index - 16)) | (~in_c & lane)), c);
}

SIMD_INLINE v3 v3_load_tight(const float *from) {
    const vi x = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45};
    vf a = vf_load(from), b = vf_load(from + 16), c = vf_load(from + 32);
    return (v3){pick_of_48(a, b, c, x), pick_of_48(a, b, c, x + 1), pick_of_48(a, b, c, x + 2)};
}

SIMD_INLINE void v3_store_tight(float *to, v3 a) {
    const vi first = {0, 16, 32, 1, 17, 33, 2, 18, 34, 3, 19, 35, 4, 20, 36, 5};
    const vi second = {21, 37, 6, 22, 38, 7, 23, 39, 8, 24, 40, 9, 25, 41, 10, 26};
    const vi third = {42, 11, 27, 43, 12, 28, 44, 13, 29, 45, 14, 30, 46, 15, 31, 47};
    _mm512_storeu_ps(to, pick_of_48(a.x, a.y, a.z, first));
    _mm512_storeu_ps(to + 16, pick_of_48(a.x, a.y, a.z, second));
    _mm512_storeu_ps(to + 32, pick_of_48(a.x, a.y, a.z, third));
}

SIMD_INLINE vu vu_load_u16(const void *from) {
    return (vu)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

SIMD_INLINE void vu_store_u16(void *to, vu a) {
    _mm256_storeu_si256(to, _mm512_cvtepi32_epi16((__m512i)a));
}
