#when never
What the library puts around a plugin's formula: the core's arithmetic, as plugin.h gives it, and
the public functions. A section is used if every condition on its #when line holds, and #end
skips the rest likewise. wrapper.c says what the conditions mean, and fills in each {{blank}}.
#when texture
vec3 ${{inner}}from_texture(vec4 texel) {
    return $decode({{components}}){{to host}};
}
#end texture
#when !c
// Zero, NaN and infinity become the facing axis. The tests are on bits, because compilers assume
// that floats are finite.
vec3 $std_guard(vec3 n) {
#when !c turned
    n = n{{turn}};
#when !c
    uvec3 magnitudes = floatBitsToUint(n) & 0x7FFFFFFFu;
    uint largest = max(max(magnitudes.x, magnitudes.y), magnitudes.z);
    // Lengths below 2^-50 and above 2^50 cannot be squared: scale them by 2^100 and 2^-90.
    n *= largest < 0x26800000u ? 1.2676506e30 : largest > 0x58800000u ? 8.0779357e-28 : 1.0;
#when !c normalizes
    float length2 = dot(n, n);
    n *= abs(length2 - 1.0) <= 9.536743e-7 ? 1.0 : inversesqrt(length2);
#when !c
    bool valid = largest >= 0x00800000u && largest < 0x7F800000u;
    return valid ? n{{mirror}} : vec3(0.0, 0.0, {{facing}});
}

#when c
// Zero, NaN and infinity become the facing axis. Other lengths come to where they can be squared.
vec3 $std_mended(vec3 n) {
    uvec3 magnitudes = floatBitsToUint(n) & 0x7FFFFFFFu;
    uint largest = max(max(magnitudes.x, magnitudes.y), magnitudes.z);
    // Below 2^-50 and above 2^50, scale by 2^100 and 2^-90.
    n *= largest < 0x26800000u ? 1.2676506e30 : largest > 0x58800000u ? 8.0779357e-28 : 1.0;
#when c normalizes
    n /= length(n);
#when c
    bool valid = largest - 1u < 0x7F7FFFFFu;
    return valid ? n{{mirror}} : vec3(0.0, 0.0, {{facing}});
}

vec3 $std_guard(vec3 n) {
#when c turned
    n = n{{turn}};
#when c normalizes
    // Most normals have a squared length within 2^-20 of 1.
    if (floatBitsToUint(dot(n, n)) - 0x3F7FFFF0u <= 24u)
#when c !normalizes
    // Most normals have a squared length from 2^-90 to 2^90.
    if (floatBitsToUint(dot(n, n)) - 0x12800000u <= 0x5A000000u)
#when c
        return n{{mirror}};
    return $std_mended(n);
}

// To the nearest even integer, without a call: adding 1.5 * 2^23 leaves it in the lowest bits.
int $std_round(float a) { return floatBitsToInt(a + 12582912.0) - 0x4B400000; }

ivec2 $std_rounded(vec2 p) { return ivec2($std_round(p.x), $std_round(p.y)); }
ivec3 $std_rounded(vec3 p) { return ivec3($std_round(p.x), $std_round(p.y), $std_round(p.z)); }
#when

// A level is the integer in one field of a code.
uint $std_join(ivec{{N}} levels) {
    uvec{{N}} fields = (uvec{{N}}(levels) & {{field mask}}) << {{shifts}};
    return {{all fields}};
}

ivec{{N}} $std_split(uint code) {
#when snorm
    return ivec{{N}}(uvec{{N}}(code) << {{shifts to the top}}) >> {{unused bits}};
#when !snorm
    return ivec{{N}}((uvec{{N}}(code) >> {{shifts}}) & {{field mask}});
#when
}

#when !half c
// Few components need the clamp, and a test of their bits is quicker.
float $std_clamp(float a) {
    if (floatBitsToUint(a) << 1 <= 0x7F000000u)
        return a;
    return clamp(a, -1.0, 1.0);
}

vec2 $std_clamped(vec2 p) { return vec2($std_clamp(p.x), $std_clamp(p.y)); }
vec3 $std_clamped(vec3 p) { return vec3($std_clamp(p.x), $std_clamp(p.y), $std_clamp(p.z)); }

#when snorm c
vec{{N}} $std_scaled(vec{{N}} p) { return $std_clamped(p) * {{scale}}; }
#when unorm c
vec{{N}} $std_scaled(vec{{N}} p) { return ($std_clamped(p) * 0.5 + 0.5) * {{scale}}; }
#when snorm !c
vec{{N}} $std_scaled(vec{{N}} p) { return clamp(p, -1.0, 1.0) * {{scale}}; }
#when unorm !c
vec{{N}} $std_scaled(vec{{N}} p) { return (clamp(p, -1.0, 1.0) * 0.5 + 0.5) * {{scale}}; }
#when snorm
vec{{N}} $std_values(ivec{{N}} levels) { return max(vec{{N}}(levels) * {{step}}, -1.0); }
#when unorm
vec{{N}} $std_values(ivec{{N}} levels) { return vec{{N}}(2 * levels - {{top level}}) * {{step}}; }
#when !half !c
ivec{{N}} $std_levels(vec{{N}} p) { return ivec{{N}}(roundEven($std_scaled(p))); }
#when !half c
ivec{{N}} $std_levels(vec{{N}} p) { return $std_rounded($std_scaled(p)); }
#when !half

// The levels on the other side of p from the nearest ones.
ivec{{N}} $std_other_levels(vec{{N}} p, ivec{{N}} nearest) {
    return min(nearest + 2 * ivec{{N}}(step(vec{{N}}(nearest), $std_scaled(p))) - 1, {{top level}});
}
#when half
// The bits of the nearest finite half.
int $std_to_half(float value) {
    float magnitude = min(abs(value), 65504.0);
    uint bits = floatBitsToUint(magnitude);
#when half !c
    uint denormal = uint(roundEven(magnitude * 16777216.0));
#when half c
    uint denormal = uint($std_round(magnitude * 16777216.0));
#when half
    uint rounded = magnitude < 6.1035156e-5 ? denormal : (bits - 0x37FFF001u + ((bits >> 13) & 1u)) >> 13;
    return int(rounded | ((floatBitsToUint(value) >> 16) & 0x8000u));
}

// Infinities read as the largest half, and NaN as 0.
float $std_from_half(int level) {
    int bits = level & 0x7FFF;
    float magnitude = bits < 0x400 ? float(bits) * 5.9604645e-8
                                   : intBitsToFloat((min(bits, 0x7BFF) + 0x1C000) << 13);
    return bits > 0x7C00 ? 0.0 : level > 0x7FFF ? -magnitude : magnitude;
}

// The same for a half that the texture unit has converted.
float $std_finite(float value) {
    bool is_nan = (floatBitsToUint(value) & 0x7FFFFFFFu) > 0x7F800000u;
    return is_nan ? 0.0 : clamp(value, -65504.0, 65504.0);
}

ivec2 $std_levels(vec2 p) { return ivec2($std_to_half(p.x), $std_to_half(p.y)); }

vec2 $std_values(ivec2 levels) {
    return vec2($std_from_half(levels.x), $std_from_half(levels.y));
}

// The levels on the other side of p from the nearest ones.
ivec2 $std_other_levels(vec2 p, ivec2 nearest) {
    ivec2 outwards = 2 * ivec2(step(abs($std_values(nearest)), abs(p))) - 1;
    return (nearest & 0x8000) | min((nearest & 0x7FFF) + outwards, 0x7BFF);
}
#when standard

// Decodes each of the surrounding codes, and keeps the nearest.
ivec{{N}} $std_search(vec3 n) {
    vec{{N}} p = $encode(n);
    ivec{{N}} rounded = $std_levels(p), best = rounded;
    ivec{{N}} change = $std_other_levels(p, rounded) - rounded;
    float least = 16.0;
    for (int k = 0; k < (1 << {{N}}); k++) {
        ivec{{N}} levels = rounded + change * ((ivec{{N}}(k) >> {{indices}}) & 1);
        vec3 miss = $decode($std_values(levels)) - n;
        if (dot(miss, miss) < least) {
            least = dot(miss, miss);
            best = levels;
        }
    }
    return best;
}

#when
uint ${{inner}}pack(vec3 normal) {
#when standard !precise
    return $std_join($std_levels($encode($std_guard(normal))));
#when standard precise
    return $std_join($std_search($std_guard(normal)));
#when !standard
    return $to_code($std_guard(normal));
#when
}

vec3 ${{inner}}unpack(uint code) {
#when standard
    return $decode($std_values($std_split(code))){{to host}};
#when !standard
    return $from_code(code & {{code mask}}){{to host}};
#when
}

#when spare !c
uint $spare_code() { return {{spare code}}; }
bool $is_spare(uint code) { return (code & {{code mask}}) == $spare_code(); }

#when spare_texel !c
vec4 $spare_texel() { return {{spare levels}} / {{channel top}}; }

bool $is_spare_texel(vec4 texel) {
    return distance((texel * {{channel top}}).{{channels}}, {{spare levels}}.{{channels}}) < 0.5;
}

#when
#end c
vec4 $to_target(vec3 normal) {
#when fields standard !precise snorm
    return vec4(clamp($encode($std_guard(normal)), -1.0, 1.0), {{padding}});
#when fields standard !precise unorm
    return vec4(clamp($encode($std_guard(normal)), -1.0, 1.0) * 0.5 + 0.5, {{padding}});
#when fields standard precise !half
    return vec4(vec{{N}}($std_search($std_guard(normal))) * {{step}}, {{padding}});
#when fields !standard !half
    return vec4(vec{{N}}($std_split($pack(normal))) * {{step}}, {{padding}});
#when fields half
    // Rounded here, because many GPUs truncate to half.
    return vec4($std_values($std_split($pack(normal))), 0.0, 0.0);
#when !fields blue
    return vec4((uvec3($pack(normal)) >> uvec3(0u, 10u, 20u)) & 1023u, 0u) / 1023.0;
#when !fields shared !blue
    return vec4((uvec2($pack(normal)) >> uvec2(0u, 10u)) & 1023u, 0u, 0u) / 1023.0;
#when !fields !shared
    return vec4((uvec4($pack(normal)) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
#when
}

vec3 $from_target(vec4 texel) {
#when fields standard snorm
    return $decode(texel.{{xy}}){{to host}};
#when fields standard unorm
    return $decode(texel.{{xy}} * 2.0 - 1.0){{to host}};
#when fields standard half
    return $decode(vec2($std_finite(texel.x), $std_finite(texel.y))){{to host}};
#when fields !standard !half
    return $unpack($std_join(ivec{{N}}(roundEven(texel.{{xy}} * {{scale}}))));
#when fields !standard half
    return $unpack($std_join($std_levels(vec2($std_finite(texel.x), $std_finite(texel.y)))));
#when !fields blue
    uvec3 thirds = uvec3(texel.xyz * 1023.0 + 0.5);
    return $unpack(thirds.x | (thirds.y << 10) | (thirds.z << 20));
#when !fields shared !blue
    uvec2 halves = uvec2(texel.xy * 1023.0 + 0.5);
    return $unpack(halves.x | (halves.y << 10));
#when !fields !shared
    uvec4 bytes = uvec4(texel * 255.0 + 0.5);
    return $unpack({{all bytes}});
#when
}
