// The equal-area octahedral map: Clarberg, "Fast Equal-Area Mapping of the (Hemi)Sphere using
// SIMD", 2008. Each circle of latitude becomes a diamond, along which the longitude runs evenly.

#include <kit/cylinder.glsl>
#include <kit/octahedron.glsl>

vec2 $encode(vec3 n) {
    float diamond = sqrt($depth_of(n));
    float along = diamond * ($angle_in_quadrant(abs(n.x), abs(n.y)) * 4.0);
    return $fold(vec2(diamond - along, along), n);
}

vec3 $decode(vec2 p) {
    vec3 face = $unfold(p);
    float diamond = abs(face.x) + abs(face.y), depth = diamond * diamond;
    vec2 direction = $sines(face.xy * (0.25 / max(diamond, 1e-37)));
    return vec3(direction * sqrt($radius2_at(depth)), face.z < 0.0 ? depth - 1.0 : 1.0 - depth);
}
