/* Trigonometry in turns, as minimax polynomials, so that every machine gives the same bits. Whole
 * quarter turns are exact, and the rest is within 3e-7 radians. */
#ifndef NORMPACK_KIT_ANGLE_H
#define NORMPACK_KIT_ANGLE_H

#include <float.h>

#include "blocks.h"

/* The angle of (a, b), both at least 0: from 0 to 1/4 turn. (0, 0) gives 0. */
SIMD_INLINE vf angle_in_quadrant(vf a, vf b) {
    vf slope = vf_min(a, b) / vf_max(vf_max(a, b), vf_splat(FLT_MIN));
    vf s2 = slope * slope, s4 = s2 * s2;
    vf low = (0.159154832f - 0.0530461222f * s2) + s4 * (0.0317459404f - 0.0221362524f * s2);
    vf high = (0.0153459804f - 0.00889864657f * s2) + s4 * (0.00347954175f - 0.00064528815f * s2);
    vf angle = slope * (low + (s4 * s4) * high);
    return vf_select(vf_less(a, b), 0.25f - angle, angle);
}

/* The angle of (x, y), from -1/2 to 1/2 turn. */
SIMD_INLINE vf angle_of(vf x, vf y) {
    vf angle = angle_in_quadrant(vf_abs(x), vf_abs(y));
    return vf_flip(vf_select(vf_negative(x), 0.5f - angle, angle), vf_sign_bit(y));
}

/* The cosine in x and the sine in y, for an angle of a few turns at most. */
SIMD_INLINE v3 angle_direction(vf turns) {
    vf quarters = turns * 4.0f;
    vi quadrant = vf_round(quarters);
    vf f = quarters - vf_from_int(quadrant);
    vf f2 = f * f, f4 = f2 * f2;
    vf sine = f * ((1.57079625f - 0.645962954f * f2) + f4 * (0.079675898f - 0.00459228549f * f2));
    vf cosine = (1.0f - 1.23369801f * f2) + f4 * (0.253606349f - 0.0204262268f * f2);
    vm odd = vi_less(vi_splat(0), quadrant & 1);
    return two(vf_flip(vf_select(odd, sine, cosine), (vu)(quadrant + 1) << 30 & SIGN_BIT),
               vf_flip(vf_select(odd, cosine, sine), (vu)quadrant << 30 & SIGN_BIT));
}

#endif
