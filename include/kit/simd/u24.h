/* Moving LANES codes of three bytes each, which lie end to end. Nothing beyond them is touched. */
#ifndef NORMPACK_KIT_SIMD_U24_H
#define NORMPACK_KIT_SIMD_U24_H

#include "simd.h"

#if LANES >= 8
/* Within each 128 bits, between four words and twelve bytes. */
#define U24_SPREAD _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1)
#define U24_CLOSE _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1)
#endif

#if defined(SIMD_AVX512)
SIMD_INLINE vu vu_load_u24(const char *from) {
    const vi order = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
    const __m512i quads =
        _mm512_permutexvar_epi32((__m512i)order, _mm512_maskz_loadu_epi32(0xFFF, from));
    return (vu)_mm512_shuffle_epi8(quads, _mm512_broadcast_i32x4(U24_SPREAD));
}

SIMD_INLINE void vu_store_u24(char *to, vu a) {
    const vi order = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0};
    const __m512i quads = _mm512_shuffle_epi8((__m512i)a, _mm512_broadcast_i32x4(U24_CLOSE));
    _mm512_mask_storeu_epi32(to, 0xFFF, _mm512_permutexvar_epi32((__m512i)order, quads));
}
#elif defined(SIMD_AVX2)
/* The upper half is read from four bytes before its codes. */
SIMD_INLINE vu vu_load_u24(const char *from) {
    const __m128i later =
        _mm_or_si128(_mm_add_epi8(U24_SPREAD, _mm_set1_epi8(4)), _mm_set1_epi32(INT32_MIN));
    return (vu)_mm256_shuffle_epi8((__m256i)quads_load(from, 8),
                                   _mm256_set_m128i(later, U24_SPREAD));
}

SIMD_INLINE void vu_store_u24(char *to, vu a) {
    const vi order = {0, 1, 2, 4, 5, 6, 0, 0};
    const __m256i quads = _mm256_shuffle_epi8((__m256i)a, _mm256_broadcastsi128_si256(U24_CLOSE));
    const __m256i bytes = _mm256_permutevar8x32_epi32(quads, (__m256i)order);
    _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(bytes));
    _mm_storel_epi64((__m128i *)(to + 16), _mm256_extracti128_si256(bytes, 1));
}
#else
SIMD_INLINE vu vu_load_u24(const char *from) {
    uint32_t words[LANES] = {0};
    for (size_t lane = 0; lane < LANES; lane++)
        memcpy(&words[lane], from + 3 * lane, 3);
    return vu_load(words);
}

SIMD_INLINE void vu_store_u24(char *to, vu a) {
    for (size_t lane = 0; lane < LANES; lane++)
        memcpy(to + 3 * lane, (const char *)&a + 4 * lane, 3);
}
#endif

#endif
