// All three coordinates, renormalized when read.

vec3 $encode(vec3 n) { return n; }

vec3 $decode(vec3 stored) {
    vec3 p = clamp(stored, -1.0, 1.0);
    float length2 = dot(p, p);
    return length2 > 0.0 ? p * inversesqrt(length2) : vec3(0.0, 0.0, 1.0);
}
