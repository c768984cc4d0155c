/* The spherical Fibonacci lattice: Keinert et al., "Spherical Fibonacci Mapping", 2015.
 *
 * Of N = 2^bits points, point i lies at 1 - z = 2 (i + OFFSET) / (N - 1 + 2 OFFSET) and at
 * i / phi turns, where phi is the golden ratio. The code is the nearest point's i.
 *
 * Counted from -z the lattice is the same, with longitudes running backwards. So each hemisphere
 * counts from its own pole, and longitudes are kept as phases: wrapping integers of 2^32 to the
 * turn. That leaves nothing for which float32 is too short, even at 32 bits. */
#include <kit/cylinder.h>

#define OFFSET 0.24 /* the published 0.5 leaves a wider hole at each pole */
#define PHI 1.61803398875f
#define GOLDEN_PHASE UINT64_C(0x9E3779B97F4A7C15) /* 2^64 / phi */

typedef struct {
    uint32_t last;        /* N - 1 */
    uint32_t south_phase; /* of the opposite of the last point */
    float depth_step;     /* from one point to the next */
    float density;        /* sqrt(5) pi N */
} spiral;

/* The top half of index * GOLDEN_PHASE, to within 2, from products that fit in 32 bits. */
SIMD_INLINE vu phase_of(vu index) {
    const uint32_t whole = GOLDEN_PHASE >> 32;
    const uint32_t high = GOLDEN_PHASE >> 16 & 0xFFFF, low = GOLDEN_PHASE & 0xFFFF;
    return index * whole + (index >> 16) * high +
           (((index >> 16) * low + (index & 0xFFFF) * high) >> 16);
}

SIMD_INLINE vf turn_of(vu phase) { return vf_from_int((vi)phase) * 0x1p-32f; }

SIMD_INLINE v3 dequantize(const void *state, vu code) {
    const spiral *s = state;
    vm south = vu_less(vu_splat(s->last / 2), code);
    vu sign = vu_select(south, vu_splat(SIGN_BIT), vu_splat(0));
    vf from_pole = vf_from_int((vi)vu_select(south, s->last - code, code));
    /* The sign bit of a phase is half a turn. */
    return two(vf_flip((from_pole + (float)OFFSET) * s->depth_step, sign),
               turn_of(phase_of(code) ^ sign));
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return cylinder_decode(p); }

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return cylinder_encode(n); }

/* A point's nearest neighbours are Fibonacci numbers away, F(k) and F(k + 1) among them, where
 * phi^2k is the density times x² + y². A float's bits are a good enough logarithm. */
SIMD_INLINE vi zone_of(const spiral *s, vf depth) {
    vf spread = vf_max(cylinder_radius2(depth) * s->density, vf_splat(8));
    vf logarithm = vf_from_int((vi)vf_bits(spread)) * 0x1p-23f - 126.96f;
    return vf_truncate(logarithm * 0.72021f); /* 1 / log2(phi²) */
}

SIMD_INLINE vf phi_to_the(vi k) {
    static const _Alignas(64) float even_powers[16] = {
        1.00000000f, 2.61803399f, 6.85410197f, 17.9442719f, 46.9787138f, 122.991869f, 321.996894f,
        842.998814f, 2206.99955f, 5777.99983f, 15126.9999f, 39603.0000f, 103682.000f};
    vf power = vf_lookup(even_powers, k >> 1);
    return vf_select(vi_less(vi_splat(0), k & 1), power * PHI, power);
}

SIMD_INLINE vu floor_of(vf a) { return (vu)vf_round(a - 0.5f); }

/* The lattice cell around a place: the index of one corner, and what its two sides add. */
typedef struct {
    vu corner, side[2];
} cell;

/* A step of F(k) points turns by -(-phi)^-k, and the two steps span an area of 1. */
SIMD_INLINE cell cell_around(const spiral *s, vf depth, vf turn) {
    vi k = zone_of(s, depth);
    vf power = phi_to_the(k);
    vi side0 = vf_round(power * 0.447213595f), side1 = vf_round(power * (PHI * 0.447213595f));
    vf along = (depth / s->depth_step - (float)OFFSET) / power;
    vf around = vf_flip(turn, (vu)k << 31);
    vu steps0 = floor_of(along * (PHI - 1) - around * vf_from_int(side1));
    vu steps1 = floor_of(along + around * vf_from_int(side0));
    return (cell){steps0 * (vu)side0 + steps1 * (vu)side1, {(vu)side0, (vu)side1}};
}

SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    const spiral *s = state;
    vm south = vi_less((vi)vf_bits(p.x), vi_splat(0));
    vf turn = vf_select(south, turn_of(s->south_phase - ((vu)vf_round(p.y * 0x1p31f) << 1)), p.y);
    const cell around = cell_around(s, vf_abs(p.x), turn);

    vu best = vu_splat(0);
    vf least = vf_splat(FLT_MAX);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        vu from_pole = around.corner + around.side[0] * (i & 1) + around.side[1] * (i >> 1);
        /* A corner beyond the pole has wrapped; one beyond the equator is a point like any. */
        from_pole = vu_select(vu_less(vu_splat(3u << 30), from_pole), vu_splat(0), from_pole);
        vu code = vu_select(south, s->last - from_pole, from_pole);
        vf distance = v3_distance2(n, cylinder_decode(dequantize(s, code)));
        best = vu_select(vf_less(distance, least), code, best);
        least = vf_min(distance, least);
    }
    return best;
}

BUILTIN_BLOCKS_WITH_QUANTIZER(fibonacci, 2);
