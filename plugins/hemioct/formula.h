/* The upper half of the octahedron, turned by 45 degrees to fill the square: Cigolle et al.,
 * "A Survey of Efficient Representations for Independent Unit Vectors", 2014. */
#include <kit/kernels.h>
#include <kit/octahedron.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    vf shrink = 1.0f / octahedron_norm(n);
    return two((n.x + n.y) * shrink, (n.x - n.y) * shrink);
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    vf u = vf_clamp(p.x, -1, 1), v = vf_clamp(p.y, -1, 1);
    return v3_normalize((v3){(u + v) * 0.5f, (u - v) * 0.5f, 1.0f - vf_max(vf_abs(u), vf_abs(v))});
}

BUILTIN_BLOCKS_AND_KERNELS(hemioct, KERNELS_BOUNDED);
