#include <kit/octahedron.glsl>

vec3 $decode(vec2 p) { return normalize($unfold(p)); }

// Levels run from 0 to `const int $top`, which comes before this, for components from -1 to 1.
vec3 $grid_normal(ivec2 levels) { return $decode(vec2(2 * levels - $top) * (1.0 / float($top))); }

#include <kit/grid-search.glsl>

// Two unsigned fields, u lowest.
uint $join_levels(ivec2 levels) { return uint(levels.x) | (uint(levels.y) << ($bits / 2)); }

ivec2 $split_levels(uint code) {
    return ivec2(code & ((1u << ($bits / 2)) - 1u), code >> ($bits / 2));
}
