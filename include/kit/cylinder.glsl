#include <kit/angle.glsl>

// A depth is 1 - |z|, which keeps its precision at the poles where z does not.
float $depth_of(vec3 n) { return dot(n.xy, n.xy) / (1.0 + abs(n.z)); }

// x^2 + y^2 at a depth.
float $radius2_at(float depth) { return depth * (2.0 - depth); }

// The normal at a depth below +z, and a longitude from -1/2 to 1/2 turn.
vec3 $point_at(float depth, float turn) {
    return vec3($direction(turn) * sqrt($radius2_at(depth)), 1.0 - depth);
}
