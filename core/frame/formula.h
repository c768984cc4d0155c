/* A tangent as an angle around its normal, with z along the facing axis.
 *
 * The basis is x and y, carried from +z to the normal by the shortest turn (Frisvad, "Building an
 * Orthonormal Basis from a 3D Unit Vector Without Normalization", 2012). It is continuous
 * everywhere but at -z, so decoders that differ in their last bits agree on the tangent:
 *
 *     u = (1, 0, 0) - x (ax, ay, 1)        v = (0, 1, 0) - y (ax, ay, 1)
 *
 * Here a = (1 - z) / (x² + y²), which is 1 / (1 + z) without its cancellation at -z. Within 1e-5 of
 * either pole x and y are mostly rounding, so there u = (1, 0, -xz) and v = (0, z, -y).
 *
 * libs/shader/frame.glsl does the same operations in the same order. */
#ifndef NORMPACK_FRAME_FORMULA_H
#define NORMPACK_FRAME_FORMULA_H

#include <kit/blocks.h>
#include <kit/guard.h>
#include <kit/simd/v4.h>

SIMD_INLINE vm is_polar(vf radius2) { return vf_less(radius2, vf_splat(1e-10f)); }

/* cosine * u + sine * v. */
SIMD_INLINE v3 from_basis(v3 n, vf cosine, vf sine) {
    vf radius2 = n.x * n.x + n.y * n.y, a = (1.0f - n.z) / radius2;
    vf drop = cosine * n.x + sine * n.y, bend = drop * a;
    v3 t = {cosine - bend * n.x, sine - bend * n.y, 0.0f - drop};
    if (RARELY(vm_bits(is_polar(radius2)))) {
        v3 polar = {cosine, sine * n.z + 0.0f, 0.0f - (cosine * n.x * n.z + sine * n.y)};
        t = v3_select(is_polar(radius2), polar, t);
    }
    return t;
}

/* t · u in x, and t · v in y. */
SIMD_INLINE v3 in_basis(v3 n, v3 t) {
    vf radius2 = n.x * n.x + n.y * n.y, a = (1.0f - n.z) / radius2;
    vf bend = (t.x * n.x + t.y * n.y) * a + t.z;
    v3 p = two(t.x - bend * n.x, t.y - bend * n.y);
    if (RARELY(vm_bits(is_polar(radius2))))
        p = v3_select(is_polar(radius2), two(t.x - t.z * n.x * n.z, t.y * n.z - t.z * n.y), p);
    return p;
}

/* The cosine in x and the sine in y, of phase / 2^32 turns. The polynomials span half a turn, and
 * are exact at its middle and ends. That takes fewer operations than angle_direction. */
SIMD_INLINE v3 direction_of(vu phase) {
    vu doubled = phase + phase, opposite = (phase ^ doubled) & SIGN_BIT;
    vf f = vf_from_int((vi)doubled) * 0x1p-31f, f2 = f * f, f4 = f2 * f2;
    vf sine = (1.57079625f - 0.645963252f * f2) +
              f4 * ((0.0796882212f - 0.00467183674f * f2) + 0.000150626854f * f4);
    vf cosine = (1.0f - 1.23369873f * f2) +
                f4 * ((0.253651947f - 0.0208114311f * f2) + 0.000858214509f * f4);
    /* Adding 0 turns -0 into 0. */
    return two(vf_flip(cosine, opposite) + 0.0f, vf_flip(sine * f, opposite) + 0.0f);
}

/* The tangent of p's angle to the diagonal of its quadrant; NaN for (0, 0). */
SIMD_INLINE vf slope_to_diagonal(v3 p) {
    return (vf_abs(p.y) - vf_abs(p.x)) / (vf_abs(p.y) + vf_abs(p.x));
}

/* The angle of p, from -1/2 to 1/2 turn and exact on the axes. Unlike angle_of, it lets a loop of
 * its own do the division, so that the polynomial does not wait for it. */
SIMD_INLINE vf turns_of(v3 p, vf slope) {
    vf s2 = slope * slope, s4 = s2 * s2;
    vf high = (0.0125923324f - 0.00527764484f * s2) + 0.00106042356f * s4;
    vf series = (0.159154281f - 0.0530250296f * s2) +
                s4 * ((0.0315139778f - 0.0210183393f * s2) + s4 * high);
    return vf_flip(0.25f - vf_flip(0.125f - slope * series, vf_sign_bit(p.x)), vf_sign_bit(p.y));
}

/* The part of t at right angles to n, and the squared length of the rest. */
SIMD_INLINE v3 across(v3 n, v3 t, vf *along2) {
    vf dot = (t.x * n.x + t.y * n.y) + t.z * n.z, share = dot / v3_length2(n);
    *along2 = dot * share;
    return (v3){t.x - share * n.x, t.y - share * n.y, t.z - share * n.z};
}

/* The same for any tangent, or zero where it is not valid. n has passed the guard. */
SIMD_INLINE v3 guarded_across(v3 n, v4 given, vm *valid) {
    vf along2;
    const v3 t = mended(given.xyz, 0, true, valid), p = across(n, t, &along2);
    *valid = vm_and(vf_less(v3_length2(t), v3_length2(p) * 0x1p32f),
                    vf_less_equal(vf_abs(given.w), vf_splat(FLT_MAX)));
    return v3_select(*valid, p, two(vf_splat(0), vf_splat(0)));
}

/* A quick test that errs only towards the guard: true for a tangent far from every limit. */
SIMD_INLINE vm is_usual(v4 given, vf along2) {
    const v3 t = given.xyz;
    vf length2 = vf_rough_mul_add(t.z, t.z, vf_rough_mul_add(t.y, t.y, t.x * t.x));
    return vm_and(vf_less(along2, vf_rough_mul_add(length2, vf_splat(0.99f), vf_splat(-0x1p-90f))),
                  vf_less(vf_rough_mul_add(given.w, given.w, length2), vf_splat(0x1p90f)));
}

#endif
