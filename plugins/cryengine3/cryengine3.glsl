// The spheremap of CryEngine 3: Mittring, "A bit more deferred", 2009.
// p = normalize(xy) * sqrt(z/2 + 1/2), rearranged here to avoid 0/0 at both poles.

vec2 $encode(vec3 n) {
    // (1 + z) / (x^2 + y^2) is 1 / (1 - z); each form is accurate on one side.
    float radius2 = dot(n.xy, n.xy);
    bool upper = n.z > 0.0;
    float factor = sqrt((upper ? 0.5 + 0.5 * n.z : 0.5) / (upper ? radius2 : 1.0 - n.z));
    // +z maps to the whole rim; take one point of it.
    return upper && radius2 < 7.888609e-31 ? vec2(1.0, 0.0) : n.xy * factor;
}

vec3 $decode(vec2 p) {
    float length2 = min(dot(p, p), 1.0);
    return vec3(p * (2.0 * sqrt(1.0 - length2)), 2.0 * length2 - 1.0);
}
