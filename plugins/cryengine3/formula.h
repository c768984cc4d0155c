/* The spheremap of CryEngine 3: Mittring, "A bit more deferred", 2009.
 * p = normalize(xy) * sqrt(z/2 + 1/2), rearranged here to avoid 0/0 at both poles. */
#include <kit/kernels.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    /* (1 + z) / (x² + y²) is 1 / (1 - z); each form is accurate on one side. */
    vf radius2 = n.x * n.x + n.y * n.y;
    vm upper = vf_less(vf_splat(0), n.z);
    vf factor = vf_sqrt(vf_select(upper, 0.5f + 0.5f * n.z, vf_splat(0.5f)) /
                        vf_select(upper, radius2, 1.0f - n.z));
    /* +z maps to the whole rim; take one point of it. */
    vm pole = vm_and(upper, vf_less(radius2, vf_splat(0x1p-100f)));
    return v3_select(pole, two(vf_splat(1), vf_splat(0)), two(n.x * factor, n.y * factor));
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    vf length2 = vf_min(p.x * p.x + p.y * p.y, vf_splat(1));
    vf factor = 2.0f * vf_sqrt(1.0f - length2);
    return (v3){p.x * factor, p.y * factor, 2.0f * length2 - 1.0f};
}

BUILTIN_BLOCKS_AND_KERNELS(cryengine3, KERNELS_PLAIN);
