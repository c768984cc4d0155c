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
    levels at;
    if (grid->precise) {
        at = grid_nearest(grid, n, p);
        at = (levels){at.u - (int32_t)one, at.v - (int32_t)one};
    } else {
        at = (levels){round_half_away(p.x, one), round_half_away(p.y, one)};
    }
    const int32_t lane = (1 << grid->width) - 1;
    return join_levels(grid, (levels){at.u & lane, at.v & lane});
}

SIMD_INLINE vf read_lane(const engine_grid *grid, vu code, uint32_t lane) {
    vi topmost = (vi)(code << vu_splat(32 - (lane + 1) * grid->width));
    vi value = topmost >> vi_splat((int32_t)(32 - grid->width));
    return vf_clamp(vf_from_int(value) * (2 * grid->inverse_top), -1, 1);
}

SIMD_INLINE v3 dequantize(const void *state, vu code) {
    return two(read_lane(state, code, 0), read_lane(state, code, 1));
}

BUILTIN_BLOCKS_WITH_QUANTIZER(meshopt, 2);
