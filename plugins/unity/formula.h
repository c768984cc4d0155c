/* The G-buffer normals of Unity's render pipelines: PackNormalOctQuadEncode, then PackFloat2To888.
 */
#include <kit/engine.h>

/* It folds by adding the depth below the equator, which rounds differently from 1 - |y|. */
SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    v3 p = v3_scale(n, 1.0f / octahedron_norm(n));
    vf depth = vf_clamp(-p.z, 0, 1);
    return two(p.x + vf_negate_if(vf_negative(p.x), depth),
               p.y + vf_negate_if(vf_negative(p.y), depth));
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return octahedron_decode(p); }

/* A byte for the low bits of each level, and one that their high bits share. */
SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    const engine_grid *grid = state;
    const levels at = grid->precise
                          ? grid_nearest(grid, n, p)
                          : (levels){level_below(p.x, 4095.5f), level_below(p.y, 4095.5f)};
    return (vu)((at.u & 0xFF) | (at.v & 0xFF) << 8 | (at.u & 0xF00) << 8 | (at.v & 0xF00) << 12);
}

SIMD_INLINE v3 dequantize(const void *state, vu code) {
    return grid_components(state, (levels){(vi)((code & 0xFF) | (code >> 8 & 0xF00)),
                                           (vi)((code >> 8 & 0xFF) | (code >> 12 & 0xF00))});
}

BUILTIN_BLOCKS_WITH_QUANTIZER(unity, 2);
