// The (s, t) of Draco's OctahedronToolBox, before prediction and entropy coding. Its pole is on x.

const int $top = (1 << ($bits / 2)) - 2;
const float $radius = float($top / 2);

#include <kit/engine.glsl>

// Draco rounds x and y on the octahedron, halves up, and folds afterwards. z takes what is left of
// the radius; y gives way if there is less than none. The levels count from the centre.
vec2 $round_and_fold(vec3 n) {
    vec2 whole = floor(n.xy * (1.0 / $octahedron_norm(n)) * $radius + 0.5);
    float room = $radius - abs(whole.x), y_size = min(abs(whole.y), room);
    vec2 sizes = vec2(y_size, room - y_size), signs = vec2(whole.y, n.z) * sign(sizes);
    return $with_signs(whole.x < 0.0 ? $radius - sizes.yx : sizes, signs);
}

// The two halves of each edge of the square are the same normals. Draco takes the code whose signs
// agree, and for the four corners the positive one.
vec2 $canonical(vec2 at) {
    bool on_u_edge = abs(at.x) == $radius, on_v_edge = abs(at.y) == $radius;
    float side = on_u_edge && on_v_edge ? 1.0 : on_u_edge ? at.x : at.y;
    return on_u_edge || on_v_edge ? abs(at) * sign(side) : at;
}

uint $to_code(vec3 n) {
    vec2 at = $precise ? vec2($grid_nearest(n.yzx, $octahedron_encode(n.yzx))) - $radius
                       : $round_and_fold(n);
    return $join_levels(ivec2($canonical(at) + $radius));
}

vec3 $from_code(uint code) { return $grid_normal($split_levels(code)).zxy; }
