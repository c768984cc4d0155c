/* A tangent as an angle around its normal, where z is along the facing axis.
 *
 * The basis is x and y, carried from +z to the normal by the shortest turn (Frisvad, "Building an
 * Orthonormal Basis from a 3D Unit Vector Without Normalization", 2012). It is continuous
 * everywhere but at -z, so decoders that differ in their last bits agree on the tangent. With a =
 * (1 - z) / (x² + y²), which is 1 / (1 + z) without its cancellation at -z:
 *
 *     u = (1 - x²a, -xya, -x)        v = (-xya, 1 - y²a, -y)
 *
 * core/shader/frame.glsl does the same operations in the same order. */
#ifndef NORMPACK_FRAME_FORMULA_H
#define NORMPACK_FRAME_FORMULA_H

#include <kit/angle.h>
#include <kit/guard.h>
#include <kit/simd/v4.h>

/* u = (1, 0, 0) - x * (ax, ay, 1) and v = (0, 1, 0) - y * (ax, ay, 1), but for the caps. */
SIMD_INLINE vm in_cap(vf radius2) { return vf_less(radius2, vf_splat(1e-10f)); }

/* The tangent cos * u + sin * v. Within 1e-5 of a pole x and y are mostly rounding, so there
 * u = (1, 0, -xz) and v = (0, z, -y). */
SIMD_INLINE v3 tangent_at(v3 n, vf cosine, vf sine) {
    vf radius2 = n.x * n.x + n.y * n.y, a = (1.0f - n.z) / radius2;
    vf along = cosine * n.x + sine * n.y, bend = along * a;
    v3 t = {cosine - bend * n.x, sine - bend * n.y, 0.0f - along};
    if (__builtin_expect(vm_bits(in_cap(radius2)) != 0, 0)) {
        v3 polar = {cosine, sine * n.z + 0.0f, 0.0f - (cosine * n.x * n.z + sine * n.y)};
        t = v3_select(in_cap(radius2), polar, t);
    }
    return t;
}

/* Its inverse: t · u in x, and t · v in y. */
SIMD_INLINE v3 in_basis(v3 n, v3 t) {
    vf radius2 = n.x * n.x + n.y * n.y, a = (1.0f - n.z) / radius2;
    vf bend = (t.x * n.x + t.y * n.y) * a + t.z;
    v3 p = two(t.x - bend * n.x, t.y - bend * n.y);
    if (__builtin_expect(vm_bits(in_cap(radius2)) != 0, 0))
        p = v3_select(in_cap(radius2), two(t.x - t.z * n.x * n.z, t.y * n.z - t.z * n.y), p);
    return p;
}

SIMD_INLINE vf dot(v3 a, v3 b) { return (a.x * b.x + a.y * b.y) + a.z * b.z; }

/* The part of t at right angles to n. Both may have any length that can be squared. */
SIMD_INLINE v3 across(v3 n, v3 t) {
    vf share = dot(t, n) / v3_length2(n);
    return (v3){t.x - share * n.x, t.y - share * n.y, t.z - share * n.z};
}

#endif
