// The same formula for the GPU; <normpack/shader.h> has the rules. `make check` holds it to the C
// code, so change both, or delete this file: a codec without a shader is valid.

vec2 $with_signs(vec2 magnitudes, vec2 signs) {
    return uintBitsToFloat(floatBitsToUint(abs(magnitudes)) | (floatBitsToUint(signs) & 0x80000000u));
}

vec2 $encode(vec3 n) {
    vec2 a = abs(n.xy) / (abs(n.x) + abs(n.y) + abs(n.z));
    return $with_signs(n.z < 0.0 ? 1.0 - a.yx : a, n.xy);
}

vec3 $decode(vec2 p) {
    vec2 a = min(abs(p), 1.0);
    return normalize(vec3($with_signs(min(a, 1.0 - a.yx), p), 1.0 - a.x - a.y));
}
