// The G-buffer normals of Unity's render pipelines: PackNormalOctQuadEncode, then PackFloat2To888.

const int $top = 4095;

#include <kit/engine.glsl>

// A byte for the low bits of each level, and one that their high bits share.
uint $to_code(vec3 n) {
    vec3 face = n * (1.0 / $octahedron_norm(n));
    vec2 p = face.xy + $with_signs(vec2(clamp(-face.z, 0.0, 1.0)), face.xy);
    uvec2 levels = uvec2($precise ? $grid_nearest(n, p) : $levels_below(p, 4095.5));
    uvec2 low = levels & 0xFFu, high = levels >> 8;
    return low.x | (low.y << 8) | (high.x << 16) | (high.y << 20);
}

vec3 $from_code(uint code) {
    uvec2 low = uvec2(code, code >> 8) & 0xFFu, high = uvec2(code >> 16, code >> 20) & 0xFu;
    return $grid_normal(ivec2(low | (high << 8)));
}
