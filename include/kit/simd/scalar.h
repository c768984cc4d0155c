/* One lane, in plain C: the reference for the other instruction sets. Include simd.h. */
#include <math.h>

typedef uint32_t vm;

SIMD_INLINE vu vf_bits(vf a) { return vu_load(&a); }
SIMD_INLINE vf vf_from_bits(vu a) { return vf_load(&a); }
SIMD_INLINE vf vf_min(vf a, vf b) { return a < b ? a : b; }
SIMD_INLINE vf vf_max(vf a, vf b) { return a > b ? a : b; }
SIMD_INLINE vu vu_max(vu a, vu b) { return a > b ? a : b; }
SIMD_INLINE vf vf_rough_mul_add(vf a, vf b, vf c) { return a * b + c; }
SIMD_INLINE vf vf_sqrt(vf a) { return sqrtf(a); }
SIMD_INLINE vi vf_round(vf a) { return isnan(a) ? 0 : (vi)lrintf(a); }
SIMD_INLINE vi vf_truncate(vf a) { return (vi)a; }
SIMD_INLINE vf vf_from_int(vi a) { return (vf)a; }

SIMD_INLINE vm vf_less(vf a, vf b) { return -(vm)(a < b); }
SIMD_INLINE vm vf_less_equal(vf a, vf b) { return -(vm)(a <= b); }
SIMD_INLINE vm vf_equal(vf a, vf b) { return -(vm)(a == b); }
SIMD_INLINE vm vi_less(vi a, vi b) { return -(vm)(a < b); }
SIMD_INLINE uint32_t vm_bits(vm mask) { return mask & 1; }

SIMD_INLINE vf vf_select(vm mask, vf yes, vf no) {
    return vf_from_bits((vf_bits(yes) & mask) | (vf_bits(no) & ~mask));
}

SIMD_INLINE vf vf_lookup(const void *table, vi index) {
    return vf_load((const float *)table + index);
}

SIMD_INLINE v3 v3_load_tight(const float *from) { return (v3){from[0], from[1], from[2]}; }
SIMD_INLINE void vf_store_fence(void) {}

SIMD_INLINE void v3_store_tight(float *to, v3 a, bool uncached) {
    (void)uncached;
    memcpy(to, &a, sizeof a);
}

SIMD_INLINE v3 v3_load_strided(const char *from, size_t stride) {
    (void)stride;
    return v3_load_tight((const float *)from);
}

SIMD_INLINE void v3_store_strided(char *to, size_t stride, v3 a) {
    (void)stride;
    v3_store_tight((float *)to, a, false);
}

SIMD_INLINE vu vu_load_u16(const void *from) {
    uint16_t narrow;
    memcpy(&narrow, from, sizeof narrow);
    return narrow;
}

SIMD_INLINE void vu_store_u16(void *to, vu a) {
    uint16_t narrow = (uint16_t)a;
    memcpy(to, &narrow, sizeof narrow);
}
