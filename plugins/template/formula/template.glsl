#pragma version 1 // Each declaration may be left out. The manual's plugins.md lists them all.
// #pragma description one line for `normpack list`
// #pragma widths 8 to 32 by 2
// #pragma option float gain = 1 from 0.5 to 2 // what $option_gain does
// #pragma max_error_deg 250.0 / float((1 << $bits / 2) - 2)

vec2 $with_signs(vec2 magnitudes, vec2 signs) {
    return vec2(signs.x < 0.0 ? -magnitudes.x : magnitudes.x,
                signs.y < 0.0 ? -magnitudes.y : magnitudes.y);
}

// A unit normal to two finite components in [-1, 1].
vec2 $encode(vec3 n) {
    vec2 a = abs(n.xy) * (1.0 / (abs(n.x) + abs(n.y) + abs(n.z)));
    return $with_signs(n.z < 0.0 ? 1.0 - a.yx : a, n.xy);
}

// Any finite components, even huge ones, to a unit normal.
vec3 $decode(vec2 p) {
    vec2 a = min(abs(p), 1.0);
    return normalize(vec3($with_signs(min(a, 1.0 - a.yx), p), 1.0 - a.x - a.y));
}
