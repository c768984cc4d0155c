/* CesiumJS's AttributeCompression.octEncodeInRange: unsigned, x then y. */
#include <kit/engine.h>
#include <kit/simd/double.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return octahedron_encode(n); }

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return octahedron_decode(p); }

/* A half rounds up. */
SIMD_INLINE vd level_plus_half(vd magnitude, vd sign, double top) {
    return (vd_negate_if(vd_negative(sign), magnitude) * 0.5 + 0.5) * top + 0.5;
}

/* JavaScript has only float64, so this starts again from the normal. */
SIMD_INLINE levels round_as_cesium(const engine_grid *grid, v3 n) {
    vd u[PARTS], v[PARTS];
    FOR_EACH_PART(part) {
        vd x = vd_from_float(n.x, part), y = vd_from_float(n.y, part), z = vd_from_float(n.z, part);
        vd norm = (vd_abs(x) + vd_abs(y)) + vd_abs(z);
        vd a = vd_abs(x) / norm, b = vd_abs(y) / norm;
        vdm lower = vd_negative(z);
        u[part] = level_plus_half(vd_select(lower, 1.0 - b, a), x, grid->top);
        v[part] = level_plus_half(vd_select(lower, 1.0 - a, b), y, grid->top);
    }
    return (levels){vi_from_parts(u), vi_from_parts(v)};
}

SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    const engine_grid *grid = state;
    return join_levels(grid, grid->precise ? grid_nearest(grid, n, p) : round_as_cesium(grid, n));
}

SIMD_INLINE v3 dequantize(const void *state, vu code) { return split_components(state, code); }

BUILTIN_BLOCKS_WITH_QUANTIZER(cesium, 2);
