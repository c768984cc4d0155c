// Stereographic projection from -z: p = xy / (1 + z) / scale.

vec2 $encode(vec3 n) {
    // Below the equator 1 + z cancels; (x^2 + y^2) / (1 - z) is the same and does not.
    float radius2 = dot(n.xy, n.xy);
    bool lower = n.z < 0.0;
    float factor = (lower ? 1.0 - n.z : 1.0) / ((lower ? radius2 : 1.0 + n.z) * $option_scale);
    // The pole itself goes beyond any stored value.
    return lower && radius2 < 7.888609e-31 ? vec2(1e16, 0.0) : n.xy * factor;
}

vec3 $decode(vec2 stored) {
    vec2 p = stored * $option_scale;
    float d = 2.0 / (1.0 + dot(p, p));
    return vec3(p * d, d - 1.0);
}
