/* The scheme known from S.T.A.L.K.E.R.: x and y biased into [0, 1], with z's sign on x. Both go
 * into a signed target, as published, so y wastes its sign bit. */
#include <kit/disc.h>
#include <kit/kernels.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    vm away = vf_less(vf_splat(0), n.z);
    return two(vf_negate_if(vm_not(away), n.x * 0.5f + 0.5f), n.y * 0.5f + 0.5f);
}

SIMD_INLINE vf unbias(vf stored) { return vf_min(vf_abs(stored), vf_splat(1)) * 2.0f - 1.0f; }

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    v3 n = disc_lift(unbias(p.x), unbias(p.y));
    return (v3){n.x, n.y, vf_negate_if(vf_less_equal(p.x, vf_splat(0)), n.z)};
}

BUILTIN_BLOCKS_AND_KERNELS(stalker, KERNELS_PLAIN);
