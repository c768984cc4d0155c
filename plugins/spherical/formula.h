/* Spherical coordinates: longitude and latitude, each scaled to [-1, 1]. */
#include <kit/angle.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    vf latitude = angle_in_quadrant(vf_sqrt(n.x * n.x + n.y * n.y), vf_abs(n.z));
    return two(angle_of(n.x, n.y) * 2.0f, vf_flip(latitude * 4.0f, vf_sign_bit(n.z)));
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    v3 around = angle_direction(vf_clamp(p.x, -1, 1) * 0.5f);
    v3 up = angle_direction(vf_clamp(p.y, -1, 1) * 0.25f);
    /* Adding 0 turns -0 into 0. */
    return (v3){around.x * up.x + 0.0f, around.y * up.x + 0.0f, up.y};
}

BUILTIN_BLOCKS(spherical, 2);
