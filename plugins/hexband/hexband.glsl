// Hexagonal lattices in bands of latitude. A code is a sign, which negates the whole normal, and the
// index of a point of the upper hemisphere. A band's outer ring is ring 0, and those nearer the
// pole are -1, -2 and so on. The tables have a row for each band:
//   $depth_starts, $index_starts   it holds the depths (as bits) and the indices above these
//   $numbering                     the first index of ring 0, the points on a ring, the inner ring
//   $geometry                      the depth of ring 0, from ring to ring, and the cells' aspect

#include <builtin/cylinder.glsl>

const uint $sign = 1u << ($bits - 1);

// The last band that starts below `key`, or the pole's.
int $find_band(int starts[16], int key) {
    int band = key > starts[8] ? 8 : 0;
    band += key > starts[band + 4] ? 4 : 0;
    band += key > starts[band + 2] ? 2 : 0;
    return band + (key > starts[band + 1] ? 1 : 0);
}

vec3 $from_code(uint code) {
    int index = int(code & ($sign - 1u)), band = $find_band($index_starts, index);
    int offset = index - $numbering[band].x, columns = $numbering[band].y;
    // offset / columns to the nearest whole number: a negative column belongs to the ring before.
    int ring = int(roundEven(float(offset) / float(columns)));
    int column = offset - ring * columns;
    ring += column >> 31;
    float turn = float(2 * column + (ring & 1)) / float(2 * columns);
    vec3 n = $point_at($geometry[band].x + float(ring) * $geometry[band].y, turn - roundEven(turn));
    return code >= $sign ? -n : n;
}

// Where a normal lies in a band's lattice, were the band endless: in rings, and in columns.
vec2 $place_in(int band, float depth, float turn) {
    return vec2((depth - $geometry[band].x) / $geometry[band].y, turn * float($numbering[band].y));
}

// The cells of two rings meet in a zigzag.
int $nearest_ring(int band, vec2 place) {
    float middle = floor(place.x) + 0.5;
    int ring = int(floor(place.x));
    float aspect = $radius2_at($geometry[band].x + middle * $geometry[band].y) * $geometry[band].z;
    float nearness = (0.25 - abs(place.y - roundEven(place.y))) * aspect * aspect;
    return ((ring & 1) == 1 ? -nearness : nearness) < place.x - middle ? ring + 1 : ring;
}

// The code of the nearest point of a ring, or of the band's ring that is nearest to it.
uint $code_on_ring(int band, int wanted_ring, float columns, uint sign_bit) {
    ivec3 numbering = $numbering[band];
    int ring = clamp(wanted_ring, numbering.z, 0);
    int column = int((ring & 1) == 1 ? floor(columns) : roundEven(columns));
    column += column < 0 ? numbering.y : 0;
    uint index = uint(numbering.x) + uint(ring * numbering.y + column);
    // The second half of the equator is the opposite of the first.
    return index > $last_index ? (index - $half_equator) ^ sign_bit ^ $sign : index ^ sign_bit;
}

// True distances to both rings, and to the facing ring of the band on either side.
uint $search(vec3 n, int own_band, float depth, float turn, uint sign_bit, uint rounded) {
    uint best = rounded;
    vec3 miss = $from_code(rounded) - n;
    float least = dot(miss, miss);
    for (int i = 0; i < 4; i++) {
        int band = clamp(own_band + (i + 1) / 2 - 1, 0, $last_band);
        vec2 place = $place_in(band, depth, turn);
        uint code = $code_on_ring(band, int(floor(place.x)) + int(i == 2), place.y, sign_bit);
        miss = $from_code(code) - n;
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
    int band = $find_band($depth_starts, floatBitsToInt(depth));
    vec2 place = $place_in(band, depth, turn);
    uint code = $code_on_ring(band, $nearest_ring(band, place), place.y, sign_bit);
    return $precise ? $search(n, band, depth, turn, sign_bit, code) : code;
}
