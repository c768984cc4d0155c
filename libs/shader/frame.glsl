#when never
What the library adds for tangent frames, after wrapper.glsl and in its notation. It does the
operations of core/frame/formula.h in their order, so that C gets the library's bits.
#when

// A tangent is an angle around the decoded normal n. With z along the facing axis, the basis is
// u = (1, 0, 0) - n.x * (a * n.xy, 1) and v = (0, 1, 0) - n.y * (a * n.xy, 1). It jumps only at -z.
// Beside either pole, where n.xy is mostly rounding, it is u = (1, 0, -xz) and v = (0, z, -y).
vec3 $std_from_basis(vec3 n, vec2 p) {
    float radius2 = dot(n.xy, n.xy), a = (1.0 - n.z) / max(radius2, 1e-10);
    if (radius2 < 1e-10)
        return vec3(p.x, p.y * n.z + 0.0, 0.0 - (p.x * n.x * n.z + p.y * n.y));
    float drop = dot(p, n.xy);
    return vec3(p - drop * a * n.xy, 0.0 - drop);
}

vec2 $std_in_basis(vec3 n, vec3 t) {
    float radius2 = dot(n.xy, n.xy), a = (1.0 - n.z) / max(radius2, 1e-10);
    if (radius2 < 1e-10)
        return vec2(t.x - t.z * n.x * n.z, t.y * n.z - t.z * n.y);
    return t.xy - (dot(t.xy, n.xy) * a + t.z) * n.xy;
}

// The cosine and sine of phase / 2^32 turns. Polynomials, because many GPUs' own are too coarse.
vec2 $std_direction(uint phase) {
    float f = float(int(phase << 1)) * 4.656613e-10, f2 = f * f, f4 = f2 * f2;
    vec2 high = vec2(0.253651947, 0.0796882212) - vec2(0.0208114311, 0.00467183674) * f2;
    vec2 p = vec2(1.0, 1.57079625) - vec2(1.23369873, 0.645963252) * f2 +
             f4 * (high + vec2(0.000858214509, 0.000150626854) * f4);
    p.y *= f;
    return (int(phase ^ (phase << 1)) < 0 ? -p : p) + 0.0;
}

// The angle of p, from -1/2 to 1/2 turn; 0 for (0, 0).
float $std_turns(vec2 p) {
    vec2 size = abs(p);
    if (size.y + size.x == 0.0)
        return 0.0;
    float slope = (size.y - size.x) / (size.y + size.x), s2 = slope * slope, s4 = s2 * s2;
    float high = 0.0125923324 - 0.00527764484 * s2 + 0.00106042356 * s4;
    float series = 0.159154281 - 0.0530250296 * s2 + s4 * (0.0315139778 - 0.0210183393 * s2 + s4 * high);
    float from_y = 0.125 - slope * series, turns = 0.25 - (p.x < 0.0 ? -from_y : from_y);
    return p.y < 0.0 ? -turns : turns;
}

// The tangent's part at right angles to n; zero if it is zero, not finite or parallel to n.
vec3 $std_across(vec3 n, vec4 tangent) {
    uvec4 sizes = floatBitsToUint(tangent) & 0x7FFFFFFFu;
    uint top = max(max(sizes.x, sizes.y), sizes.z);
    vec3 t = tangent.xyz * (top < 0x26800000u ? 1.2676506e30 : top > 0x58800000u ? 8.0779357e-28 : 1.0);
    vec3 rest = t - dot(t, n) / dot(n, n) * n;
    bool valid = max(top, sizes.w) < 0x7F800000u && dot(t, t) < dot(rest, rest) * 4294967296.0;
    return valid ? rest : vec3(0.0);
}

uint ${{inner}}pack_frame(vec3 normal, vec4 tangent) {
    uint code = ${{inner}}pack(normal);
    vec4 given = vec4(tangent.xyz{{to basis}}, tangent.w);
    vec3 t = $std_across($std_guard(normal){{codec to basis}}, given);
    float turns = $std_turns($std_in_basis(${{inner}}unpack(code){{to basis}}, t));
#when !c
    uint angle = uint(int(roundEven(turns * {{angles}}.0))) & {{angle mask}};
#when c
    uint angle = uint($std_round(turns * {{angles}}.0)) & {{angle mask}};
#when
    bool is_negative = floatBitsToUint(tangent.w) - 0x80000001u < 0x7F800000u;
    return code | ((angle | (is_negative ? {{angles}}u : 0u)) << {{span}});
}

void ${{inner}}unpack_frame(uint code, out vec3 normal, out vec4 tangent) {
    normal = ${{inner}}unpack(code);
    vec2 direction = $std_direction((code >> {{span}}) << {{bits below the angle}});
    vec3 t = $std_from_basis(normal{{to basis}}, direction);
    tangent = vec4(t{{from basis}}, ((code >> {{span}}) & {{angles}}u) == 0u ? 1.0 : -1.0);
}
