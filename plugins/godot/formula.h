/* Godot 4's vertex normals: Vector3::octahedron_encode, truncated to two uint16. */
#include <kit/engine.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) {
    vf norm = octahedron_norm(n);
    return engine_fold((v3){n.x / norm, n.y / norm, n.z / norm});
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return octahedron_decode(p); }

SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    const engine_grid *grid = state;
    if (grid->precise)
        return join_levels(grid, grid_nearest(grid, n, p));
    return join_levels(grid, (levels){level_below(p.x, 65535), level_below(p.y, 65535)});
}

SIMD_INLINE v3 dequantize(const void *state, vu code) { return split_components(state, code); }

BUILTIN_BLOCKS_WITH_QUANTIZER(godot, 2);
