// CesiumJS's AttributeCompression.octEncodeInRange: unsigned, x then y.

const int $top = (1 << ($bits / 2)) - 1;

#include <kit/engine.glsl>

uint $to_code(vec3 n) {
    vec2 p = $octahedron_encode(n);
    // Halves round up. Counting from the centre keeps the signs of the smallest components.
    ivec2 rounded = ivec2(floor(p * (0.5 * float($top)))) + ($top + 1) / 2;
    return $join_levels($precise ? $grid_nearest(n, p) : rounded);
}

vec3 $from_code(uint code) { return $grid_normal($split_levels(code)); }
