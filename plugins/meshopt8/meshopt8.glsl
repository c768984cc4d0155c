// The first two int8 lanes of meshoptimizer's octahedral filter, whose decoder rounds the normal to
// three int8.

const int $top = 254;

#include <kit/octahedron.glsl>

vec3 $decode(vec2 p) {
    vec3 n = normalize($unfold(p));
    vec3 whole = roundEven(n * 127.0) + 0.0; // an int8 has no -0
    return whole / length(whole);
}

vec3 $grid_normal(ivec2 levels) { return $decode(vec2(levels - 127) * (1.0 / 127.0)); }

#include <kit/grid-search.glsl>

uint $to_code(vec3 n) {
    uvec2 lanes = uvec2(($grid_nearest(n, $octahedron_encode(n)) - 127) & 255);
    return lanes.x | (lanes.y << 8);
}

vec3 $from_code(uint code) { return $grid_normal((ivec2(code << 24, code << 16) >> 24) + 127); }
