/* Four lanes on AArch64. Include simd.h. */
#include <arm_neon.h>

typedef vi vm;

SIMD_INLINE vu vf_bits(vf a) { return (vu)a; }
SIMD_INLINE vf vf_from_bits(vu a) { return (vf)a; }
SIMD_INLINE vm vf_less(vf a, vf b) { return (vm)vcltq_f32(a, b); }
SIMD_INLINE vm vf_less_equal(vf a, vf b) { return (vm)vcleq_f32(a, b); }
SIMD_INLINE vm vf_equal(vf a, vf b) { return (vm)vceqq_f32(a, b); }
SIMD_INLINE vm vi_less(vi a, vi b) { return (vm)vcltq_s32(a, b); }
SIMD_INLINE uint32_t vm_bits(vm mask) { return vaddvq_u32((vu)mask & (vu){1, 2, 4, 8}); }
SIMD_INLINE vf vf_select(vm mask, vf yes, vf no) { return vbslq_f32((vu)mask, yes, no); }

/* NEON's own minimum and maximum treat NaN and -0 differently from x86's. */
SIMD_INLINE vf vf_min(vf a, vf b) { return vf_select(vf_less(a, b), a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return vf_select(vf_less(b, a), a, b); }
SIMD_INLINE vu vu_max(vu a, vu b) { return vmaxq_u32(a, b); }
SIMD_INLINE vf vf_rough_mul_add(vf a, vf b, vf c) { return vfmaq_f32(c, a, b); }
SIMD_INLINE vf vf_sqrt(vf a) { return vsqrtq_f32(a); }
SIMD_INLINE vi vf_round(vf a) { return vcvtnq_s32_f32(a); }
SIMD_INLINE vi vf_truncate(vf a) { return vcvtq_s32_f32(a); }
SIMD_INLINE vf vf_from_int(vi a) { return vcvtq_f32_s32(a); }

SIMD_INLINE vf vf_lookup(const void *table, vi index) {
    vu bytes = (vu)index * 0x04040404u + 0x03020100u;
    return (vf)vqtbl4q_u8(vld1q_u8_x4(table), (uint8x16_t)bytes);
}

SIMD_INLINE v3 v3_load_tight(const float *from) {
    float32x4x3_t a = vld3q_f32(from);
    return (v3){a.val[0], a.val[1], a.val[2]};
}

SIMD_INLINE void vf_store_fence(void) {}

SIMD_INLINE void v3_store_tight(float *to, v3 a, bool uncached) {
    (void)uncached;
    vst3q_f32(to, ((float32x4x3_t){{a.x, a.y, a.z}}));
}

SIMD_INLINE v3 v3_load_strided(const char *from, size_t stride) {
    float32x4x3_t a = vld3q_dup_f32((const float *)from);
    a = vld3q_lane_f32((const float *)(from + stride), a, 1);
    a = vld3q_lane_f32((const float *)(from + 2 * stride), a, 2);
    a = vld3q_lane_f32((const float *)(from + 3 * stride), a, 3);
    return (v3){a.val[0], a.val[1], a.val[2]};
}

SIMD_INLINE void v3_store_strided(char *to, size_t stride, v3 a) {
    float32x4x3_t lanes = {{a.x, a.y, a.z}};
    vst3q_lane_f32((float *)to, lanes, 0);
    vst3q_lane_f32((float *)(to + stride), lanes, 1);
    vst3q_lane_f32((float *)(to + 2 * stride), lanes, 2);
    vst3q_lane_f32((float *)(to + 3 * stride), lanes, 3);
}

SIMD_INLINE vu vu_load_u16(const void *from) { return vmovl_u16((uint16x4_t)vld1_u8(from)); }
SIMD_INLINE void vu_store_u16(void *to, vu a) { vst1_u8(to, (uint8x8_t)vmovn_u32(a)); }
