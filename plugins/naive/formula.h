/* Store x and y, and assume that the surface faces the camera. */
#include <kit/disc.h>
#include <kit/kernels.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return two(n.x, n.y); }

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    v3 n = disc_lift(vf_clamp(p.x, -1, 1), vf_clamp(p.y, -1, 1));
    return (v3){n.x, n.y, -n.z};
}

BUILTIN_BLOCKS_AND_KERNELS(naive, KERNELS_PLAIN);
