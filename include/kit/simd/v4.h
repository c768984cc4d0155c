/* Moving items of four floats between memory and vectors. Nothing outside an item is touched. */
#ifndef NORMPACK_KIT_SIMD_V4_H
#define NORMPACK_KIT_SIMD_V4_H

#include "simd.h"

typedef struct {
    v3 xyz;
    vf w;
} v4;

#ifdef X86
/* Within each 128 bits. */
SIMD_INLINE v4 v4_transposed(vf a, vf b, vf c, vf d) {
    vf ab_low = PICK(a, 0, 1, b, 0, 1), ab_high = PICK(a, 2, 3, b, 2, 3);
    vf cd_low = PICK(c, 0, 1, d, 0, 1), cd_high = PICK(c, 2, 3, d, 2, 3);
    return (v4){{PICK(ab_low, 0, 2, cd_low, 0, 2), PICK(ab_low, 1, 3, cd_low, 1, 3),
                 PICK(ab_high, 0, 2, cd_high, 0, 2)},
                PICK(ab_high, 1, 3, cd_high, 1, 3)};
}

SIMD_INLINE v4 v4_load(const char *from, size_t stride) {
    return v4_transposed(quads_load(from, 4 * stride), quads_load(from + stride, 4 * stride),
                         quads_load(from + 2 * stride, 4 * stride),
                         quads_load(from + 3 * stride, 4 * stride));
}

/* The reverse of quads_load. */
SIMD_INLINE void quads_store(char *to, size_t step, vf a) {
#if defined(SIMD_AVX512)
    _mm_storeu_ps((float *)to, _mm512_castps512_ps128(a));
    _mm_storeu_ps((float *)(to + step), _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps((float *)(to + 2 * step), _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps((float *)(to + 3 * step), _mm512_extractf32x4_ps(a, 3));
#elif defined(SIMD_AVX2)
    _mm256_storeu2_m128((float *)(to + step), (float *)to, a);
#else
    (void)step;
    _mm_storeu_ps((float *)to, a);
#endif
}

SIMD_INLINE void v4_store(char *to, size_t stride, v4 a) {
    const v4 items = v4_transposed(a.xyz.x, a.xyz.y, a.xyz.z, a.w);
    quads_store(to, 4 * stride, items.xyz.x);
    quads_store(to + stride, 4 * stride, items.xyz.y);
    quads_store(to + 2 * stride, 4 * stride, items.xyz.z);
    quads_store(to + 3 * stride, 4 * stride, items.w);
}
#else
SIMD_INLINE v4 v4_load(const char *from, size_t stride) {
    float columns[4][LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t c = 0; c < 4; c++)
            memcpy(&columns[c][lane], from + lane * stride + c * sizeof(float), sizeof(float));
    return (v4){v3_load(columns[0], columns[1], columns[2], 0), vf_load(columns[3])};
}

SIMD_INLINE void v4_store(char *to, size_t stride, v4 a) {
    const vf columns[] = {a.xyz.x, a.xyz.y, a.xyz.z, a.w};
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t c = 0; c < 4; c++)
            memcpy(to + lane * stride + c * sizeof(float),
                   (const char *)&columns[c] + lane * sizeof(float), sizeof(float));
}
#endif

#endif
