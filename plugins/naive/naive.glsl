// Store x and y, and assume that the surface faces the camera.

#include <kit/disc.glsl>

vec2 $encode(vec3 n) { return n.xy; }
vec3 $decode(vec2 p) { return $lift(clamp(p, -1.0, 1.0)) * vec3(1.0, 1.0, -1.0); }
