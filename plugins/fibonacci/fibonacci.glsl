// The spherical Fibonacci lattice: Keinert et al., "Spherical Fibonacci Mapping", 2015. Each
// hemisphere counts from its own pole, and longitudes are phases: wrapping integers of 2^32 to the
// turn. That leaves nothing for which a float is too short, even at 32 bits.

#include <kit/cylinder.glsl>

const uint $last = 0xFFFFFFFFu >> (32 - $bits);
const float $offset = 0.24;
const float $depth_step = 2.0 / (float($last) + 2.0 * $offset);
const float $phi = 1.618034;
const float $even_powers_of_phi[13] = float[13](
    1.0, 2.618034, 6.854102, 17.944272, 46.978714, 122.99187, 321.9969, 842.99884, 2206.9995,
    5778.0, 15127.0, 39603.0, 103682.0);

// The top half of index * 2^64 / phi, to within 2, from products that fit in 32 bits.
uint $phase_of(uint index) {
    return index * 0x9E3779B9u + (index >> 16) * 0x7F4Au +
           (((index >> 16) * 0x7C15u + (index & 0xFFFFu) * 0x7F4Au) >> 16);
}

float $turn_of(uint phase) { return float(int(phase)) * (1.0 / 4294967296.0); }

vec3 $from_code(uint code) {
    bool south = code > $last / 2u;
    float from_pole = float(south ? $last - code : code);
    vec3 n = $point_at((from_pole + $offset) * $depth_step, $turn_of($phase_of(code)));
    return vec3(n.xy, south ? -n.z : n.z);
}

// A point's nearest neighbours are Fibonacci numbers away, F(k) and F(k + 1) among them, where
// phi^2k is sqrt(5) pi 2^bits (x^2 + y^2). A float's bits are a good enough logarithm.
int $zone_of(float depth) {
    float spread = max($radius2_at(depth) * (7.0248147 * (float($last) + 1.0)), 8.0);
    return int((float(floatBitsToInt(spread)) * (1.0 / 8388608.0) - 126.96) * 0.72021);
}

// The lattice cell around a place: what its two sides add to an index, then one corner's index.
uvec3 $cell_around(float depth, float turn) {
    int k = $zone_of(depth);
    bool odd = (k & 1) == 1;
    float power = $even_powers_of_phi[k >> 1] * (odd ? $phi : 1.0);
    vec2 sides = roundEven(power * vec2(0.4472136, 0.7236068));
    float along = (depth / $depth_step - $offset) / power, around = odd ? -turn : turn;
    vec2 place = along * vec2($phi - 1.0, 1.0) + around * vec2(-sides.y, sides.x);
    uvec2 steps = uvec2(ivec2(floor(place)));
    return uvec3(sides, steps.x * uint(sides.x) + steps.y * uint(sides.y));
}

uint $to_code(vec3 n) {
    bool south = floatBitsToInt(n.z) < 0;
    float turn = $angle_of(n.xy);
    // Counted from -z the lattice is the same, with longitudes running backwards.
    if (south)
        turn = $turn_of($phase_of($last) - (uint(int(turn * 2147483648.0)) << 1));
    uvec3 cell = $cell_around($depth_of(n), turn);

    uint best = 0u;
    float least = 16.0;
    for (uint i = 0u; i < 4u; i++) {
        uint from_pole = cell.z + cell.x * (i & 1u) + cell.y * (i >> 1);
        // A corner beyond the pole has wrapped; one beyond the equator is a point like any.
        from_pole = from_pole > 0xC0000000u ? 0u : from_pole;
        uint code = south ? $last - from_pole : from_pole;
        vec3 miss = $from_code(code) - n;
        if (dot(miss, miss) < least) {
            least = dot(miss, miss);
            best = code;
        }
    }
    return best;
}
