// The scheme known from S.T.A.L.K.E.R.: x and y biased into [0, 1], with z's sign on x.

#include <kit/disc.glsl>

vec2 $encode(vec3 n) {
    vec2 p = n.xy * 0.5 + 0.5;
    return vec2(n.z > 0.0 ? p.x : -p.x, p.y);
}

vec3 $decode(vec2 p) {
    vec3 n = $lift(min(abs(p), 1.0) * 2.0 - 1.0);
    return vec3(n.xy, p.x > 0.0 ? n.z : -n.z);
}
