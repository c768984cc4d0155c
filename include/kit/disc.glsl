// The unit vector over p with z >= 0. Quantizing pushes some points off the unit disc; they go back
// to its rim.
vec3 $lift(vec2 p) {
    float length2 = dot(p, p);
    return vec3(p * inversesqrt(max(length2, 1.0)), sqrt(max(1.0 - length2, 0.0)));
}
