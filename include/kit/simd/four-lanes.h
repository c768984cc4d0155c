/* What SSE2 and SIMD128 share: C's operators on 128 bits. Include simd.h. */
typedef vi vm;

SIMD_INLINE vm vf_less(vf a, vf b) { return a < b; }
SIMD_INLINE vm vf_less_equal(vf a, vf b) { return a <= b; }
SIMD_INLINE vm vf_equal(vf a, vf b) { return a == b; }
SIMD_INLINE vm vi_less(vi a, vi b) { return a < b; }

SIMD_INLINE vf vf_select(vm mask, vf yes, vf no) {
    return (vf)(((vi)yes & mask) | ((vi)no & ~mask));
}

SIMD_INLINE vf vf_lookup(const void *table, vi index) {
    int32_t lanes[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&lanes[lane], (const int32_t *)table + index[lane], sizeof *lanes);
    return (vf)(vi){lanes[0], lanes[1], lanes[2], lanes[3]};
}

SIMD_INLINE vf tight_quads_load(const char *from) { return vf_load(from); }

SIMD_INLINE vf quads_load(const char *from, size_t step) {
    (void)step;
    return vf_load(from);
}
