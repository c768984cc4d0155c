/* Hexagonal lattices in bands of latitude. docs/codecs.md specifies the format.
 *
 * A code is a sign, which negates the whole normal, and the index of a point of the upper
 * hemisphere: band by band from the pole, ring by ring, then by longitude. Here a band's outer ring
 * is ring 0, and those nearer the pole are -1, -2 and so on. */
#include <kit/cylinder.h>

#include "band.h"

/* One width's table, by column, for vf_lookup. */
typedef struct {
    _Alignas(64) int32_t edge_bits[HEXBAND_BANDS]; /* depths order as their bits do */
    int32_t before[HEXBAND_BANDS];                 /* the index before the band's first */
    int32_t origin[HEXBAND_BANDS];                 /* the first index of ring 0 */
    int32_t columns[HEXBAND_BANDS];
    int32_t inner_ring[HEXBAND_BANDS];
    float outer[HEXBAND_BANDS];
    float step[HEXBAND_BANDS];
    float aspect[HEXBAND_BANDS]; /* times x² + y²: a column's width over a ring's, over sqrt(2) */
    int32_t last_band;
    uint32_t unused_bits;  /* above the code's sign */
    uint32_t half_equator; /* in points */
    uint32_t last_index;   /* the rest of the equator is the opposite of its first half */
    uint32_t precise;
} lattice;

SIMD_INLINE vi vi_lookup(const int32_t *table, vi index) {
    return (vi)vf_bits(vf_lookup(table, index));
}

SIMD_INLINE vm is_negative(vi a) { return vi_less(a, vi_splat(0)); }

/* The last band whose entry is below `key`, or the pole's. The first two steps need no look-up. */
SIMD_INLINE vi find_band(const int32_t *starts, vi key) {
    vi band = vi_splat(0);
#pragma GCC unroll 3
    for (int32_t b = 4; b < HEXBAND_BANDS; b += 4)
        band = vi_select(vi_less(vi_splat(starts[b]), key), vi_splat(b), band);
#pragma GCC unroll 2
    for (int32_t half = 2; half; half /= 2)
        band = vi_select(vi_less(vi_lookup(starts, band + half), key), band + half, band);
    return band;
}

/* ---- Unpacking ---- */

SIMD_INLINE v3 dequantize(const void *state, vu code) {
    const lattice *l = state;
    vi index = (vi)(code & (~SIGN_BIT >> l->unused_bits));
    vi band = find_band(l->before, index);
    vi columns = vi_lookup(l->columns, band), offset = index - vi_lookup(l->origin, band);

    /* offset / columns to the nearest whole number: a negative column belongs to the ring before.
     */
    vi ring = vf_round(vf_from_int(offset) / vf_from_int(columns));
    vi column = offset - ring * columns;
    ring += column >> 31;

    vf depth = vf_lookup(l->outer, band) + vf_from_int(ring) * vf_lookup(l->step, band);
    /* A reciprocal would miss the axes. */
    vf turn = vf_from_int(column + column + (ring & 1)) / vf_from_int(columns + columns);
    return two(vf_flip(depth, code << l->unused_bits & SIGN_BIT), turn);
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return cylinder_decode(p); }

/* ---- Packing ---- */

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return cylinder_encode(n); }

/* Where a normal lies in a band's lattice. */
typedef struct {
    vi band;
    vi ring;         /* the next one towards the pole, were the band endless */
    vf between;      /* from -1/2 on that ring to 1/2 on the one after */
    vi column;       /* the nearest one of an even ring; it may be negative */
    vf column_error; /* from -1/2 to 1/2 */
} place;

SIMD_INLINE place place_in(const lattice *l, vi band, v3 p) {
    vf rings = (vf_abs(p.x) - vf_lookup(l->outer, band)) / vf_lookup(l->step, band) - 0.5f;
    vf columns = p.y * vf_from_int(vi_lookup(l->columns, band));
    vi ring = vf_round(rings), column = vf_round(columns);
    return (place){band, ring, rings - vf_from_int(ring), column, columns - vf_from_int(column)};
}

/* The cells of two rings meet in a zigzag, whose slope follows from equal distances on a flat map
 * that is true midway between them. design.c lays out the bands for this very rule. */
SIMD_INLINE vi nearest_ring(const lattice *l, place at) {
    vf middle =
        vf_lookup(l->outer, at.band) + (vf_from_int(at.ring) + 0.5f) * vf_lookup(l->step, at.band);
    vf aspect = cylinder_radius2(middle) * vf_lookup(l->aspect, at.band);
    vf nearness = vf_flip(0.25f - vf_abs(at.column_error), (vu)at.ring << 31);
    return vi_select(vf_less(nearness * (aspect * aspect), at.between), at.ring + 1, at.ring);
}

/* The code of the nearest point of a ring, or of the band's ring that is nearest to it. */
SIMD_INLINE vu code_on_ring(const lattice *l, place at, vi ring, vu sign_bit) {
    vi columns = vi_lookup(l->columns, at.band);
    ring = vi_max(ring & (ring >> 31), vi_lookup(l->inner_ring, at.band));
    vi column = at.column - (ring & (vi)(vf_bits(at.column_error) >> 31));
    column += columns & (column >> 31);
    vu index = (vu)vi_lookup(l->origin, at.band) + (vu)(ring * columns + column);
    vu code = index ^ sign_bit >> l->unused_bits;
    vu opposite = (index - l->half_equator) ^ (~sign_bit & SIGN_BIT) >> l->unused_bits;
    return vu_select(is_negative((vi)(l->last_index - index)), opposite, code);
}

SIMD_INLINE vi band_of(const lattice *l, v3 p) {
    return find_band(l->edge_bits, (vi)vf_bits(vf_abs(p.x)));
}

SIMD_INLINE vu rounded_code(const lattice *l, vi band, v3 p) {
    const place at = place_in(l, band, p);
    return code_on_ring(l, at, nearest_ring(l, at), vf_sign_bit(p.x));
}

/* `precise`: true distances to the nearest two rings of the band, and of those on either side.
 * Rings are curved and unevenly spaced in angle, so one ring further either way can win too. */
SIMD_INLINE vu nearest_code(const lattice *l, v3 n, v3 p, vu rounded) {
    vu best = rounded;
    vf least = v3_distance2(n, cylinder_decode(dequantize(l, best)));
    for (int32_t side = -1; side <= 1; side++) {
        vi band = vi_min(vi_max(band_of(l, p) + side, vi_splat(0)), vi_splat(l->last_band));
        const place at = place_in(l, band, p);
        vi ring = vi_min(vi_max(at.ring, vi_lookup(l->inner_ring, band)), vi_splat(-1));
        const int32_t further = side == 0;
        for (int32_t next = -further; next <= 1 + further; next++) {
            vu code = code_on_ring(l, at, ring + next, vf_sign_bit(p.x));
            vf distance = v3_distance2(n, cylinder_decode(dequantize(l, code)));
            best = vu_select(vf_less(distance, least), code, best);
            least = vf_min(distance, least);
        }
    }
    return best;
}

/* Each step waits for the one before. In one loop the chain is too long for the processor to
 * overlap it with the next vector's, so the bands are found first, and kept in `codes`. */
static void quantize_block(const void *restrict state, size_t count, BUILTIN_IN x, BUILTIN_IN y,
                           BUILTIN_IN z, BUILTIN_IN u, BUILTIN_IN v, BUILTIN_IN w,
                           uint32_t *restrict codes) {
    const lattice *l = state;
    for (size_t i = 0; i < count; i += LANES)
        vu_store(codes + i, (vu)band_of(l, load_components(2, u, v, w, i)));
    for (size_t i = 0; i < count; i += LANES)
        vu_store(codes + i,
                 rounded_code(l, (vi)vu_load(codes + i), load_components(2, u, v, w, i)));
    for (size_t i = 0; l->precise && i < count; i += LANES)
        vu_store(codes + i, nearest_code(l, v3_load(x, y, z, i), load_components(2, u, v, w, i),
                                         vu_load(codes + i)));
}

BUILTIN_MAP_LOOPS(2)
BUILTIN_DEQUANTIZE_LOOP(2)
BUILTIN_EXPORT(hexband, 2, quantize_block, dequantize_block);
