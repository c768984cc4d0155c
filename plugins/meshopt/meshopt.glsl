// The first two lanes of meshoptimizer's octahedral filter: int8 up to 8 bits a component, else
// int16.

const int $top = (1 << ($bits / 2)) - 2;
const int $lane = $bits <= 16 ? 8 : 16;

#include <kit/engine.glsl>

uint $to_code(vec3 n) {
    vec2 p = $octahedron_encode(n);
    // Halves round away from zero.
    ivec2 rounded = ivec2($with_signs(abs(p) * float($top / 2) + 0.5, p));
    uvec2 lanes = uvec2(($precise ? $grid_nearest(n, p) - $top / 2 : rounded) & ((1 << $lane) - 1));
    return lanes.x | (lanes.y << $lane);
}

vec3 $from_code(uint code) {
    ivec2 lanes = ivec2(code << (32 - $lane), code << (32 - 2 * $lane)) >> (32 - $lane);
    return $grid_normal(lanes + $top / 2);
}
