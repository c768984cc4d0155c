/* The octahedral map: Meyer et al., "On Floating-Point Normal Vectors", 2010. */
#ifndef NORMPACK_KIT_OCTAHEDRON_H
#define NORMPACK_KIT_OCTAHEDRON_H

#include "blocks.h"

SIMD_INLINE vf octahedron_norm(v3 n) { return (vf_abs(n.x) + vf_abs(n.y)) + vf_abs(n.z); }

/* (a, b) is a point of the octahedron, without its signs. The lower half folds out over the
 * square's corners. Both zeros count as positive. */
SIMD_INLINE v3 octahedron_fold(vf a, vf b, v3 n) {
    vm lower = vf_negative(n.z);
    return two(vf_negate_if(vf_negative(n.x), vf_select(lower, 1.0f - b, a)),
               vf_negate_if(vf_negative(n.y), vf_select(lower, 1.0f - a, b)));
}

SIMD_INLINE v3 octahedron_encode(v3 n) {
    vf shrink = 1.0f / octahedron_norm(n);
    return octahedron_fold(vf_abs(n.x) * shrink, vf_abs(n.y) * shrink, n);
}

/* The point of the octahedron for a point of the square. In the corners a > 1 - b, so the minimum
 * unfolds them. */
SIMD_INLINE v3 octahedron_unfold(v3 p) {
    vf a = vf_min(vf_abs(p.x), vf_splat(1));
    vf b = vf_min(vf_abs(p.y), vf_splat(1));
    return (v3){vf_flip(vf_min(a, 1.0f - b), vf_sign_bit(p.x)),
                vf_flip(vf_min(b, 1.0f - a), vf_sign_bit(p.y)), (1.0f - a) - b};
}

SIMD_INLINE v3 octahedron_decode(v3 p) { return v3_normalize(octahedron_unfold(p)); }

#endif
