/* Transposes by shuffles within 128 bits, over PICK, ZIP_LOW, ZIP_HIGH, quads_load,
 * tight_quads_load and store_quads. Include simd.h. */
SIMD_INLINE v3 v3_load_strided(const char *from, size_t stride) {
#ifdef SIMD_AVX512
    if (stride == 16 || stride == 32)
        return stride == 16 ? load_spaced(from, 16) : load_spaced(from, 32);
#endif
    vf n0 = quads_load(from, 4 * stride);
    vf n1 = quads_load(from + stride, 4 * stride);
    vf n2 = quads_load(from + 2 * stride, 4 * stride);
    vf n3 = quads_load(from + 3 * stride, 4 * stride);
    vf xy01 = ZIP_LOW(n0, n1);
    vf xy23 = ZIP_LOW(n2, n3);
    vf z01 = ZIP_HIGH(n0, n1);
    vf z23 = ZIP_HIGH(n2, n3);
    return (v3){PICK(xy01, 0, 1, xy23, 0, 1), PICK(xy01, 2, 3, xy23, 2, 3),
                PICK(z01, 0, 1, z23, 0, 1)};
}

#ifndef SIMD_AVX512
SIMD_INLINE v3 v3_load_tight(const float *from) {
    vf xyzx = tight_quads_load((const char *)from);
    vf yzxy = tight_quads_load((const char *)from + 16);
    vf zxyz = tight_quads_load((const char *)from + 32);
    vf xy23 = PICK(yzxy, 2, 3, zxyz, 1, 2);
    vf yz01 = PICK(xyzx, 1, 2, yzxy, 0, 1);
    return (v3){PICK(xyzx, 0, 3, xy23, 0, 2), PICK(yz01, 0, 2, xy23, 1, 3),
                PICK(yz01, 1, 3, zxyz, 0, 3)};
}

SIMD_INLINE void v3_store_tight(float *to, v3 a, bool uncached) {
    vf x02y02 = PICK(a.x, 0, 2, a.y, 0, 2);
    vf y13z13 = PICK(a.y, 1, 3, a.z, 1, 3);
    vf z02x13 = PICK(a.z, 0, 2, a.x, 1, 3);
    store_quads(to, PICK(x02y02, 0, 2, z02x13, 0, 2), PICK(y13z13, 0, 2, x02y02, 1, 3),
                PICK(z02x13, 1, 3, y13z13, 1, 3), uncached);
}
#endif
