/* Sixteen lanes, with comparisons in mask registers. Include simd.h. */
#include <immintrin.h>

#define X86(operation) _mm512_##operation

typedef __m512i x86_integers;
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

/* Lane i is element index[i] of the 48 in a, b and c; `from_c` has the lanes whose index is 32
 * or more. */
SIMD_INLINE vf pick_of_48(vf a, vf b, vf c, vi index, vm from_c) {
    __asm__("" : "+v"(index)); /* keeps it in a register throughout a loop */
    return _mm512_mask_permutexvar_ps(_mm512_permutex2var_ps(a, (__m512i)index, b), from_c,
                                      (__m512i)index, c);
}

SIMD_INLINE v3 v3_load_tight(const float *from) {
    const vi x = {0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45};
    vf a = vf_load(from), b = vf_load(from + 16), c = vf_load(from + 32);
    return (v3){pick_of_48(a, b, c, x, 0xF800), pick_of_48(a, b, c, x + 1, 0xF800),
                pick_of_48(a, b, c, x + 2, 0xFC00)};
}

SIMD_INLINE void put_vector(float *to, vf a, bool uncached) {
    uncached ? X86(stream_ps)(to, a) : X86(storeu_ps)(to, a);
}

SIMD_INLINE void v3_store_tight(float *to, v3 a, bool uncached) {
    const vi first = {0, 16, 32, 1, 17, 33, 2, 18, 34, 3, 19, 35, 4, 20, 36, 5};
    const vi second = {21, 37, 6, 22, 38, 7, 23, 39, 8, 24, 40, 9, 25, 41, 10, 26};
    const vi third = {42, 11, 27, 43, 12, 28, 44, 13, 29, 45, 14, 30, 46, 15, 31, 47};
    put_vector(to, pick_of_48(a.x, a.y, a.z, first, 0x4924), uncached);
    put_vector(to + 16, pick_of_48(a.x, a.y, a.z, second, 0x2492), uncached);
    put_vector(to + 32, pick_of_48(a.x, a.y, a.z, third, 0x9249), uncached);
}

/* Normals 0 to 3 at a stride of 16, or 0, 2, 1 and 3 at one of 32, whose gaps are not read. */
SIMD_INLINE vf load_four_spaced(const char *from, size_t stride) {
    if (stride == 16)
        return vf_load(from);
    return _mm512_mask_loadu_ps(_mm512_maskz_loadu_ps(0x0F0F, from), 0xF0F0, from + 48);
}

SIMD_INLINE v3 load_spaced(const char *from, size_t stride) {
    const vi xy = stride == 16 ? (vi){0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29}
                               : (vi){0, 8, 4, 12, 16, 24, 20, 28, 1, 9, 5, 13, 17, 25, 21, 29};
    vf pairs[2], z[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++, from += 8 * stride) {
        const vf a = load_four_spaced(from, stride),
                 b = load_four_spaced(from + 4 * stride, stride);
        pairs[half] = _mm512_permutex2var_ps(a, (__m512i)xy, b);
        z[half] = _mm512_permutex2var_ps(a, (__m512i)(xy + 2), b);
    }
    return (v3){_mm512_shuffle_f32x4(pairs[0], pairs[1], 0x44),
                _mm512_shuffle_f32x4(pairs[0], pairs[1], 0xEE),
                _mm512_shuffle_f32x4(z[0], z[1], 0x44)};
}

/* The widest stride at which two normals fit in one vector. */
enum { WIDEST_SPACING = 52 };

/* Masked stores of `each` normals at a time: two, or at a stride of 16 four. */
SIMD_INLINE void store_spaced(char *to, size_t stride, int each, v3 a) {
    const vi lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const vi pairs = (lanes >> 1) + (lanes & 1) * LANES;
    const vf xy[] = {_mm512_permutex2var_ps(a.x, (__m512i)pairs, a.y),
                     _mm512_permutex2var_ps(a.x, (__m512i)(pairs + 8), a.y)};
    const int32_t floats = (int32_t)(stride / sizeof(float));
    const vi which = each == 4 ? lanes >> 2 : -(lanes >= floats), axis = lanes - which * floats;
    const vm written = (vm)(each == 4 ? 0x7777 : 7 | 7 << floats);
#pragma GCC unroll 8
    for (int first = 0; first < LANES; first += each) {
        const vi normal = which + first, is_z = axis == 2;
        const vi index = (is_z & (LANES + normal)) | (~is_z & ((normal & 7) * 2 + axis));
        _mm512_mask_storeu_ps(to + (size_t)first * stride, written,
                              _mm512_permutex2var_ps(xy[first / 8], (__m512i)index, a.z));
    }
}

SIMD_INLINE vu vu_load_u16(const void *from) {
    return (vu)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

SIMD_INLINE void vu_store_u16(void *to, vu a) {
    _mm256_storeu_si256(to, _mm512_cvtepi32_epi16((__m512i)a));
}

SIMD_INLINE vu vu_join_halves(vu low, vu high) { return (low & 0xFFFF) | high << 16; }

/* The even runs of 64 bits, then the odd ones. */
SIMD_INLINE vu unzip_64(x86_integers a) {
    const vi order = {0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15};
    return (vu)_mm512_permutexvar_ps((__m512i)order, (vf)a);
}
