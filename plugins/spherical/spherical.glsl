// Spherical coordinates: longitude and latitude, each scaled to [-1, 1].

#include <kit/angle.glsl>

vec2 $encode(vec3 n) {
    float latitude = $angle_in_quadrant(length(n.xy), abs(n.z)) * 4.0;
    return vec2($angle_of(n.xy) * 2.0, n.z < 0.0 ? -latitude : latitude);
}

vec3 $decode(vec2 stored) {
    vec2 turns = clamp(stored, -1.0, 1.0) * vec2(0.5, 0.25);
    vec2 up = $sines(vec2(0.25 - abs(turns.y), turns.y));
    return vec3($direction(turns.x) * up.x, up.y);
}
