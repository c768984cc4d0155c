/* Getting z back from x and y, for the schemes that drop it. */
#ifndef NORMPACK_KIT_DISC_H
#define NORMPACK_KIT_DISC_H

#include "blocks.h"

/* The unit vector over (x, y) with z >= 0. Quantizing pushes some points off the unit disc; they
 * go back to its rim. One square root serves both cases. */
SIMD_INLINE v3 disc_lift(vf x, vf y) {
    vf length2 = x * x + y * y;
    vm outside = vf_less(vf_splat(1), length2);
    vf root = vf_sqrt(vf_select(outside, length2, 1.0f - length2));
    vf shrink = 1.0f / vf_select(outside, root, vf_splat(1));
    return (v3){x * shrink, y * shrink, vf_select(outside, vf_splat(0), root)};
}

#endif
