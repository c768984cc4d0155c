/* The (s, t) of Draco's OctahedronToolBox, before prediction and entropy coding. Its pole is on x,
 * and 0 is at level 2^(b-1) - 1. */
#include <kit/engine.h>
#include <kit/simd/double.h>

SIMD_INLINE v3 pole_on_z(v3 n) { return (v3){n.y, n.z, n.x}; }

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return octahedron_encode(pole_on_z(n)); }

SIMD_INLINE v3 decode(NO_STATE, v3 p) {
    v3 n = octahedron_decode(p);
    return (v3){n.z, n.x, n.y};
}

/* Whole numbers whose magnitudes add up to `radius`. x and y are rounded in float64, halves up, and
 * z takes the rest; y gives way if there is less than none. */
SIMD_INLINE v3 round_on_octahedron(v3 n, float radius) {
    vd xs[PARTS], ys[PARTS];
    FOR_EACH_PART(part) {
        vd x = vd_from_float(n.x, part), y = vd_from_float(n.y, part), z = vd_from_float(n.z, part);
        vd shrink = 1.0 / ((vd_abs(x) + vd_abs(y)) + vd_abs(z));
        xs[part] = vd_floor(x * shrink * (double)radius + 0.5);
        ys[part] = vd_floor(y * shrink * (double)radius + 0.5);
    }
    vf x = vf_from_parts(xs), y = vf_from_parts(ys);
    vf room = radius - vf_abs(x), y_size = vf_min(vf_abs(y), room);
    return (v3){x, vf_flip(y_size, vf_sign_bit(y)), vf_negate_if(vf_negative(n.z), room - y_size)};
}

/* Draco folds after rounding. Levels here count from the centre. */
SIMD_INLINE v3 fold(v3 whole, float radius) {
    vm behind = vf_negative(whole.x);
    vf a = vf_abs(whole.y), b = vf_abs(whole.z);
    return two(vf_negate_if(vf_negative(whole.y), vf_select(behind, radius - b, a)),
               vf_negate_if(vf_negative(whole.z), vf_select(behind, radius - a, b)));
}

/* The two halves of each edge of the square are the same normals. Draco's prediction needs one code
 * for each: that whose signs agree, and for the four corners the positive one. */
SIMD_INLINE v3 canonical(v3 at, float radius) {
    vf a = vf_abs(at.x), b = vf_abs(at.y);
    vm u_edge = vf_equal(a, vf_splat(radius)), v_edge = vf_equal(b, vf_splat(radius));
    vm both_positive = vm_and(u_edge, v_edge), on_edge = vm_or(u_edge, v_edge);
    vu sign = vf_sign_bit(vf_select(both_positive, a, vf_select(u_edge, at.x, at.y)));
    return two(vf_select(on_edge, vf_flip(a, sign), at.x),
               vf_select(on_edge, vf_flip(b, sign), at.y));
}

SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    const engine_grid *grid = state;
    const float radius = grid->top / 2;
    v3 at;
    if (grid->precise) {
        levels nearest = grid_nearest(grid, pole_on_z(n), p);
        at = two(vf_from_int(nearest.u) - radius, vf_from_int(nearest.v) - radius);
    } else {
        at = fold(round_on_octahedron(n, radius), radius);
    }
    at = canonical(at, radius);
    return join_levels(grid, (levels){vf_truncate(at.x + radius), vf_truncate(at.y + radius)});
}

SIMD_INLINE v3 dequantize(const void *state, vu code) { return split_components(state, code); }

BUILTIN_BLOCKS_WITH_QUANTIZER(draco, 2);
