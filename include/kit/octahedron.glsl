float $octahedron_norm(vec3 n) { return abs(n.x) + abs(n.y) + abs(n.z); }

// Both zeros count as positive.
vec2 $with_signs(vec2 magnitudes, vec2 signs) {
    return vec2(signs.x < 0.0 ? -magnitudes.x : magnitudes.x,
                signs.y < 0.0 ? -magnitudes.y : magnitudes.y);
}

// p is a point of the octahedron, without its signs. The lower half folds out over the square's
// corners.
vec2 $fold(vec2 p, vec3 n) { return $with_signs(n.z < 0.0 ? 1.0 - p.yx : p, n.xy); }

vec2 $octahedron_encode(vec3 n) { return $fold(abs(n.xy) * (1.0 / $octahedron_norm(n)), n); }

// The point of the octahedron for a point of the square. In the corners a.x > 1 - a.y, so the
// minimum unfolds them.
vec3 $unfold(vec2 p) {
    vec2 a = min(abs(p), 1.0);
    uvec2 signs = floatBitsToUint(p) & 0x80000000u;
    return vec3(uintBitsToFloat(floatBitsToUint(min(a, 1.0 - a.yx)) ^ signs), 1.0 - a.x - a.y);
}
