/* Hexagonal lattices in bands of latitude. docs/reference/codecs.md specifies the format.
 *
 * A code is a sign, which negates the whole normal, and the index of a point of the upper
 * hemisphere: band by band from the pole, ring by ring, then by longitude. Here a band's outer ring
 * is ring 0, and those nearer the pole are -1, -2 and so on. */
#include <kit/cylinder.h>

#include "band.h"

/* Where each band starts. The two short tables repeat some of it, for the steps of a search. */
typedef struct {
    _Alignas(64) int32_t above[HEXBAND_BANDS];
    int32_t mid_four[HEXBAND_BANDS]; /* above[4 * i + 2] */
    int32_t mid_pair[HEXBAND_BANDS]; /* above[2 * i + 1] */
} band_starts;

/* One width's table, by column, for vf_lookup. */
typedef struct {
    band_starts by_depth; /* as bits: depths order as their bits do */
    band_starts by_index;
    int32_t origin[HEXBAND_BANDS]; /* the first index of ring 0 */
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
    void *allocation; /* which holds this */
} lattice;

SIMD_INLINE vi vi_lookup(const int32_t *table, vi index) {
    return (vi)vf_bits(vf_lookup(table, index));
}

SIMD_INLINE vm is_negative(vi a) { return vi_less(a, vi_splat(0)); }

SIMD_INLINE vi step_down(const int32_t *middles, vi group, vi key) {
    return vi_add_one_if(vi_less((vi)vf_bits(vf_lookup8(middles, group)), key), group + group);
}

/* The last band that starts below `key`, or the pole's. The first two steps need no look-up. */
SIMD_INLINE vi find_band(const band_starts *starts, vi key) {
    vi four = vi_splat(0);
#pragma GCC unroll 3
    for (int32_t b = 4; b < HEXBAND_BANDS; b += 4)
        four = vi_add_one_if(vi_less(vi_splat(starts->above[b]), key), four);
    return step_down(starts->mid_pair, step_down(starts->mid_four, four, key), key);
}

/* Each lane's band, with what several steps need of it. */
typedef struct {
    vi band, origin, columns;
    vf outer, step;
} band_row;

SIMD_INLINE band_row row_of(const lattice *l, vi band) {
    return (band_row){band, vi_lookup(l->origin, band), vi_lookup(l->columns, band),
                      vf_lookup(l->outer, band), vf_lookup(l->step, band)};
}

/* ---- Unpacking ---- */

SIMD_INLINE vi index_in(const lattice *l, vu code) {
    return (vi)(code & (~SIGN_BIT >> l->unused_bits));
}

SIMD_INLINE v3 point_in(const lattice *l, band_row row, vu code) {
    vi offset = index_in(l, code) - row.origin;

    /* offset / columns to the nearest whole number: a negative column belongs to the ring before.
     */
    vi ring = vf_round(vf_from_int(offset) / vf_from_int(row.columns));
    vi column = offset - ring * row.columns;
    ring += column >> 31;

    vf depth = row.outer + vf_from_int(ring) * row.step;
    /* A reciprocal would miss the axes. */
    vf turn = vf_from_int(column + column + (ring & 1)) / vf_from_int(row.columns + row.columns);
    return two(vf_flip(depth, code << l->unused_bits & SIGN_BIT), turn);
}

SIMD_INLINE band_row row_holding(const lattice *l, vu code) {
    return row_of(l, find_band(&l->by_index, index_in(l, code)));
}

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return cylinder_decode(p); }

/* ---- Packing ---- */

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return cylinder_encode(n); }

/* Where a normal lies in a band's lattice. */
typedef struct {
    vi ring;         /* the next one towards the pole, were the band endless */
    vf between;      /* from -1/2 on that ring to 1/2 on the one after */
    vi column;       /* the nearest one of an even ring; it may be negative */
    vf column_error; /* from -1/2 to 1/2 */
} place;

SIMD_INLINE place place_in(band_row row, vf depth, vf turn) {
    vf rings = (depth - row.outer) / row.step - 0.5f;
    vf columns = turn * vf_from_int(row.columns);
    vi ring = vf_round(rings), column = vf_round(columns);
    return (place){ring, rings - vf_from_int(ring), column, columns - vf_from_int(column)};
}

/* The cells of two rings meet in a zigzag, whose slope follows from equal distances on a flat map
 * that is true midway between them. design.c lays out the bands for this very rule. */
SIMD_INLINE vi nearest_ring(const lattice *l, band_row row, place at) {
    vf middle = row.outer + (vf_from_int(at.ring) + 0.5f) * row.step;
    vf aspect = cylinder_radius2(middle) * vf_lookup(l->aspect, row.band);
    vf nearness = vf_flip(0.25f - vf_abs(at.column_error), (vu)at.ring << 31);
    return vi_add_one_if(vf_less(nearness * (aspect * aspect), at.between), at.ring);
}

/* The code of the nearest point of a ring, or of the band's ring that is nearest to it. */
SIMD_INLINE vu code_on_ring(const lattice *l, band_row row, place at, vi ring, vu sign_bit) {
    ring = vi_max(vi_min(ring, vi_splat(0)), vi_lookup(l->inner_ring, row.band));
    vi column = at.column - (ring & (vi)(vf_bits(at.column_error) >> 31));
    column += row.columns & (column >> 31);
    vu index = (vu)row.origin + (vu)(ring * row.columns + column);
    vu code = index ^ sign_bit >> l->unused_bits;
    const vm is_beyond = is_negative((vi)(l->last_index - index));
    if (!RARELY(vm_bits(is_beyond)))
        return code;
    vu opposite = (index - l->half_equator) ^ (~sign_bit & SIGN_BIT) >> l->unused_bits;
    return vu_select(is_beyond, opposite, code);
}

SIMD_INLINE vi band_of(const lattice *l, vf depth) {
    return find_band(&l->by_depth, (vi)vf_bits(depth));
}

#include "passes.h"
