/* All three coordinates: the baseline. */
#include <kit/blocks.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return n; }

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    p = (v3){vf_clamp(p.x, -1, 1), vf_clamp(p.y, -1, 1), vf_clamp(p.z, -1, 1)};
    vm zero = vf_less(v3_length2(p), vf_splat(0x1p-100f));
    return v3_select(zero, (v3){vf_splat(0), vf_splat(0), vf_splat(1)}, v3_normalize(p));
}

BUILTIN_BLOCKS(xyz, 3);
