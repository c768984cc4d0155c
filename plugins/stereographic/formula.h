/* Stereographic projection from -z: p = xy / (1 + z) / scale. The state is `scale`, a double. */
#include <kit/kernels.h>

/* Beyond any stored value, yet safe to scale and square. */
#define FAR_AWAY 0x1p55f

SIMD_INLINE float scale_of(const void *state) { return (float)*(const double *)state; }

SIMD_INLINE v3 encode(const void *state, v3 n) {
    /* Below the equator 1 + z cancels; (x² + y²) / (1 - z) is the same and does not. */
    vf radius2 = n.x * n.x + n.y * n.y;
    vm lower = vf_negative(n.z);
    vf factor = vf_select(lower, 1.0f - n.z, vf_splat(1)) /
                (vf_select(lower, radius2, 1.0f + n.z) * scale_of(state));
    vm pole = vm_and(lower, vf_less(radius2, vf_splat(0x1p-100f)));
    return v3_select(pole, two(vf_splat(FAR_AWAY), vf_splat(0)), two(n.x * factor, n.y * factor));
}

SIMD_INLINE v3 decode(const void *state, v3 p) {
    vf x = vf_clamp(p.x, -FAR_AWAY, FAR_AWAY) * scale_of(state);
    vf y = vf_clamp(p.y, -FAR_AWAY, FAR_AWAY) * scale_of(state);
    vf d = 2.0f / (1.0f + (x * x + y * y));
    return (v3){x * d, y * d, d - 1.0f};
}

BUILTIN_BLOCKS_AND_KERNELS(stereographic, KERNELS_PLAIN);
