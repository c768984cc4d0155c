/* The equal-area octahedral map: Clarberg, "Fast Equal-Area Mapping of the (Hemi)Sphere using
 * SIMD", 2008. Each circle of latitude becomes a diamond of radius sqrt(1 - |z|), along which the
 * longitude runs evenly. The square is folded as for `oct`. */
#include <kit/cylinder.h>
#include <kit/octahedron.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    vf diamond = vf_sqrt(cylinder_depth(n));
    vf along = diamond * (angle_in_quadrant(vf_abs(n.x), vf_abs(n.y)) * 4.0f);
    return octahedron_fold(diamond - along, along, n);
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    v3 face = octahedron_unfold(p);
    vf diamond = vf_abs(face.x) + vf_abs(face.y);
    vf turn = vf_abs(face.y) / vf_max(diamond, vf_splat(FLT_MIN)) * 0.25f;
    v3 n = cylinder_point(diamond * diamond, turn);
    return (v3){vf_flip(vf_abs(n.x), vf_sign_bit(face.x)), vf_flip(n.y, vf_sign_bit(face.y)),
                vf_flip(n.z, vf_sign_bit(face.z))};
}

BUILTIN_BLOCKS(equalarea, 2);
