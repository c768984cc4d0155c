// The upper half of the octahedron, turned by 45 degrees to fill the square: Cigolle et al.,
// "A Survey of Efficient Representations for Independent Unit Vectors", 2014.

#include <kit/octahedron.glsl>

vec2 $encode(vec3 n) { return vec2(n.x + n.y, n.x - n.y) * (1.0 / $octahedron_norm(n)); }

vec3 $decode(vec2 stored) {
    vec2 p = clamp(stored, -1.0, 1.0);
    return normalize(vec3(vec2(p.x + p.y, p.x - p.y) * 0.5, 1.0 - max(abs(p.x), abs(p.y))));
}
