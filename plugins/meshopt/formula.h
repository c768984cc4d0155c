/* The first two lanes of meshoptimizer's octahedral filter, as meshopt_encodeFilterOct writes them:
 * int8 up to 8 bits a component, else int16. */
#include <kit/engine.h>

/* Dividing by the norm would change 1 code in 2,000. */
SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    vf shrink = 1.0f / octahedron_norm(n);
    return engine_fold((v3){n.x * shrink, n.y * shrink, n.z});
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return octahedron_decode(p); }

/* No clamp is needed: a float times its rounded reciprocal is never above 1. */
SIMD_INLINE vi round_half_away(vf component, float one) {
    vf half = vf_flip(vf_splat(0.5f), vf_sign_bit(component));
    return vf_truncate(component * one + half);
}

SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    const engine_grid *grid = state;
    const float one = grid->top / 2;
    if (grid->precise)
        return join_signed(grid, from_centre(grid, grid_nearest(grid, n, p)));
    return join_signed(grid, (levels){round_half_away(p.x, one), round_half_away(p.y, one)});
}

SIMD_INLINE v3 dequantize(const void *state, vu code) { return signed_components(state, code); }

BUILTIN_BLOCKS_WITH_QUANTIZER(meshopt, 2);
