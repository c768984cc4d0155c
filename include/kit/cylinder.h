/* Archimedes' equal-area cylinder, for the schemes that number a lattice of points on it.
 *
 * A normal is (depth, turn). The depth is 1 - |z|, which keeps its precision at the poles where z
 * does not. The turn is the longitude. A normal with z's sign bit set is given as its opposite,
 * with that bit on the depth. */
#ifndef NORMPACK_KIT_CYLINDER_H
#define NORMPACK_KIT_CYLINDER_H

#include "angle.h"

SIMD_INLINE vf cylinder_depth(v3 n) { return (n.x * n.x + n.y * n.y) / (1.0f + vf_abs(n.z)); }

/* x² + y² at a depth. */
SIMD_INLINE vf cylinder_radius2(vf depth) { return depth * (2.0f - depth); }

/* The normal at a depth from 0 to 2 below +z. */
SIMD_INLINE v3 cylinder_point(vf depth, vf turn) {
    vf radius = vf_sqrt(cylinder_radius2(depth));
    v3 direction = angle_direction(turn);
    return (v3){direction.x * radius, direction.y * radius, 1.0f - depth};
}

SIMD_INLINE vf cylinder_turn(v3 n) {
    return angle_of(vf_flip(n.x, vf_sign_bit(n.z)), vf_flip(n.y, vf_sign_bit(n.z)));
}

SIMD_INLINE v3 cylinder_encode(v3 n) {
    return two(vf_flip(cylinder_depth(n), vf_sign_bit(n.z)), cylinder_turn(n));
}

SIMD_INLINE v3 cylinder_decode(v3 p) {
    vu sign = vf_sign_bit(p.x);
    v3 n = cylinder_point(vf_min(vf_abs(p.x), vf_splat(1)), vf_clamp(p.y, -1, 1));
    /* Adding 0 turns -0 into 0. */
    return (v3){vf_flip(n.x, sign) + 0.0f, vf_flip(n.y, sign) + 0.0f, vf_flip(n.z, sign) + 0.0f};
}

#endif
