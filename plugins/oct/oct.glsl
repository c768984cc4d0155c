// The octahedral map: Meyer et al., "On Floating-Point Normal Vectors", 2010.

#include <kit/octahedron.glsl>

vec2 $encode(vec3 n) { return $octahedron_encode(n); }
vec3 $decode(vec2 p) { return normalize($unfold(p)); }
