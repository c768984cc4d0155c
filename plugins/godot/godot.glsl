// Godot 4's vertex normals: Vector3::octahedron_encode, truncated to two uint16.

const int $top = 65535;

#include <kit/engine.glsl>

uint $to_code(vec3 n) {
    vec2 p = $fold(abs(n.xy) / $octahedron_norm(n), n);
    return $join_levels($precise ? $grid_nearest(n, p) : $levels_below(p, 65535.0));
}

vec3 $from_code(uint code) { return $grid_normal($split_levels(code)); }
