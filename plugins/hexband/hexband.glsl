// Hexagonal lattices in bands of latitude. A code is a sign, which negates the whole normal, and
// the index of a point of the upper hemisphere. A band's outer ring is ring 0, and those nearer
// the pole are -1, -2 and so on. For each band the tables give: the index and the depth (as bits)
// above which it starts; its inner ring; its cells' aspect; and in one row, the first index of
// ring 0 and the bits of three floats: the points on a ring, ring 0's depth, the rings' step.

#include <kit/cylinder.glsl>

const uint $sign = 1u << ($bits - 1);

// Spelled out, because indexing a table is slow when neighbouring pixels want different rows. The
// bands that cover most of the sphere take the fewest tests.
ivec4 $band_holding(int i) {
    return i > $before[12]
        ? (i > $before[14] ? (i > $before[15] ? $bands[15] : $bands[14])
                           : (i > $before[13] ? $bands[13] : $bands[12]))
        : i > $before[8]
        ? (i > $before[10] ? (i > $before[11] ? $bands[11] : $bands[10])
                           : (i > $before[9] ? $bands[9] : $bands[8]))
        : i > $before[6] ? (i > $before[7] ? $bands[7] : $bands[6])
        : i > $before[4] ? (i > $before[5] ? $bands[5] : $bands[4])
        : i > $before[2] ? (i > $before[3] ? $bands[3] : $bands[2])
                         : (i > $before[1] ? $bands[1] : $bands[0]);
}

float $columns_of(ivec4 band) { return intBitsToFloat(band.y); }

float $depth_at(ivec4 band, float ring) {
    return intBitsToFloat(band.z) + ring * intBitsToFloat(band.w);
}

// The ring of the point that is `offset` after ring 0's first, and its longitude less half a turn.
vec2 $ring_and_turn(ivec4 band, int offset) {
    float columns = $columns_of(band), width = 1.0 / columns;
    if ($bits <= 22) {
        // Floats are quicker, and this nudge is below a column's width but above their rounding.
        float centred = float(offset) - 0.5 * columns;
        float ring = roundEven(centred * width + 0.00015);
        return vec2(ring, (centred - ring * columns + fract(0.5 * ring)) * width);
    }
    // offset / columns to the nearest whole number: a negative column belongs to the ring before.
    int nearest = int(roundEven(float(offset) * width));
    int column = offset - nearest * int(columns);
    int whole_ring = nearest + (column >> 31);
    float halves = float(2 * column + (whole_ring & 1));
    return vec2(whole_ring, (column < 0 ? halves + columns : halves - columns) * (0.5 * width));
}

vec3 $point_in(ivec4 band, uint code) {
    vec2 at = $ring_and_turn(band, int(code & ($sign - 1u)) - band.x);
    float depth = $depth_at(band, at.x);
    // -1 in the north, which undoes the half turn, and 1 in the south.
    float flip = uintBitsToFloat(((code << (32 - $bits)) & 0x80000000u) ^ 0xBF800000u);
    return vec3($direction(at.y) * (flip * sqrt($radius2_at(depth))), flip * depth - flip);
}

vec3 $from_code(uint code) { return $point_in($band_holding(int(code & ($sign - 1u))), code); }

int $band_at(float depth) {
    int bits = floatBitsToInt(depth), b = bits > $edges[8] ? 8 : 0;
    b += bits > $edges[b + 4] ? 4 : 0;
    b += bits > $edges[b + 2] ? 2 : 0;
    return b + (bits > $edges[b + 1] ? 1 : 0);
}

// Where a normal lies in a band's lattice, were the band endless: in rings, and in columns.
vec2 $place_in(ivec4 band, float depth, float turn) {
    return vec2((depth - intBitsToFloat(band.z)) / intBitsToFloat(band.w), turn * $columns_of(band));
}

// The cells of two rings meet in a zigzag.
int $nearest_ring(ivec4 band, float band_aspect, vec2 place) {
    int ring = int(floor(place.x));
    float middle = floor(place.x) + 0.5;
    float aspect = $radius2_at($depth_at(band, middle)) * band_aspect;
    float nearness = (0.25 - abs(place.y - roundEven(place.y))) * aspect * aspect;
    return ((ring & 1) == 1 ? -nearness : nearness) < place.x - middle ? ring + 1 : ring;
}

// The code of a ring's nearest point.
uint $code_on_ring(ivec4 band, int ring, float columns, uint sign_bit) {
    int column = int((ring & 1) == 1 ? floor(columns) : roundEven(columns));
    int start = (column < 0 ? ring + 1 : ring) * int($columns_of(band));
    uint index = uint(band.x) + uint(start + column);
    // The second half of the equator is the opposite of the first.
    return index > $last_index ? (index - $half_equator) ^ sign_bit ^ $sign : index ^ sign_bit;
}

// True distances to the nearest four rings of the band, and two of those on either side.
uint $search(vec3 n, int own, float depth, float turn, uint sign_bit, uint rounded) {
    uint best = rounded;
    vec3 miss = $point_in($bands[own], rounded) - n;
    float least = dot(miss, miss);
    for (int i = 0; i < 8; i++) {
        int side = int(i >= 6) - int(i < 2), b = clamp(own + side, 0, $last_band);
        ivec4 band = $bands[b];
        vec2 place = $place_in(band, depth, turn);
        int ring = min(max(int(floor(place.x)), $inner_rings[b]), -1) + (side == 0 ? i - 3 : i & 1);
        uint code = $code_on_ring(band, clamp(ring, $inner_rings[b], 0), place.y, sign_bit);
        miss = $point_in(band, code) - n;
        if (dot(miss, miss) < least) {
            least = dot(miss, miss);
            best = code;
        }
    }
    return best;
}

uint $to_code(vec3 n) {
    bool south = floatBitsToInt(n.z) < 0;
    uint sign_bit = south ? $sign : 0u;
    float depth = $depth_of(n), turn = $angle_of(south ? -n.xy : n.xy);
    int b = $band_at(depth);
    ivec4 band = $bands[b];
    vec2 place = $place_in(band, depth, turn);
    int ring = clamp($nearest_ring(band, $aspects[b], place), $inner_rings[b], 0);
    uint code = $code_on_ring(band, ring, place.y, sign_bit);
    return $precise ? $search(n, b, depth, turn, sign_bit, code) : code;
}
