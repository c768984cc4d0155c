/* One half of an EAC block: searching for its base, multiplier and table, and its bits. */
#ifndef NORMPACK_TEXTURE_EAC_H
#define NORMPACK_TEXTURE_EAC_H

#include "search.h"

/* The table that has an entry for 0 steps. */
enum { TABLE_WITH_ZERO = 13 };

SIMD_INLINE vf eac_step(vf multiplier) { return vf_max(multiplier * 8.0f, vf_splat(1)); }

SIMD_INLINE vf eac_level(const npk_texture *texture, vf base) {
    return base * 8.0f + (texture->is_signed ? 0.0f : 4.0f);
}

SIMD_INLINE vf eac_base_near(const npk_texture *texture, vf level) {
    return texture->is_signed ? vf_clamp(vf_whole(level * 0.125f), -127, 127)
                              : vf_clamp(vf_whole(level * 0.125f - 0.5f), 0, 255);
}

/* For a palette given by its centre, and its entries' distances from that in rising order. */
SIMD_INLINE vi symmetric_error(const search *s, vf centre, const vf reach[4]) {
    const vp middle = scaled(s, centre - s->origin);
    const vp inner = scaled(s, (reach[1] + reach[0]) * 0.5f),
             inner_gap = inner - scaled(s, reach[0]);
    const vp outer = scaled(s, (reach[3] + reach[2]) * 0.5f),
             outer_gap = outer - scaled(s, reach[2]);
    vi error = vi_splat(0);
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp distance = fold(s->target[i], middle);
        error += weighted_squares(
            s, i,
            vp_min(fold(fold(distance, inner), inner_gap), fold(fold(distance, outer), outer_gap)));
    }
    return error;
}

/* Entries are symmetric about a point half a step below the base. This tries `count` bases around
 * the one that puts that point at `centre`. */
static void try_bases(const npk_texture *texture, search *s, vf table, vf multiplier, vf centre,
                      float spacing_in_steps, int count) {
    multiplier = vf_clamp(multiplier, 0, 15);
    const vf step = eac_step(multiplier), spacing = vf_max(step * spacing_in_steps, vf_splat(8));
    vf reach[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        reach[i] = (vf_lookup(npkt_eac_steps[i], vf_truncate(table)) + 0.5f) * step;
    for (int i = 0; i < count; i++) {
        const vf shift = spacing * ((float)(2 * i + 1 - count) * 0.5f);
        const vf base = eac_base_near(texture, centre + shift + step * 0.5f);
        keep_if_better(s, (palette){base, multiplier, table},
                       symmetric_error(s, eac_level(texture, base) - step * 0.5f, reach));
    }
}

static palette search_eac(const npk_texture *texture, const vf *target, const vf *weight) {
    const int efforts[][3] = {/* multipliers and bases for each table, and bases at the end */
                              [NPK_EFFORT_FAST] = {1, 1, 2},
                              [NPK_EFFORT_DEFAULT] = {2, 2, 3},
                              [NPK_EFFORT_BEST] = {3, 7, 5}};
    const int *effort = efforts[texture->effort];
    search s;
    begin_search(&s, target, weight, 256);
    for (int table = 0; table < 16; table++) {
        /* The multiplier whose entries just span the targets. */
        const vf fitting = (s.most - s.least) * (1.0f / (16 * npkt_eac_steps[3][table] + 8));
        for (int i = 0; i < effort[0]; i++)
            try_bases(texture, &s, vf_splat((float)table),
                      vf_whole(fitting + (float)(2 * i + 1 - effort[0]) * 0.5f), s.origin,
                      texture->effort == NPK_EFFORT_BEST ? 0.5f : 0.7f, effort[1]);
    }
    const palette p = s.best;
    try_bases(texture, &s, p.kind, p.second,
              eac_level(texture, p.first) - eac_step(p.second) * 0.5f, 0.15f, effort[2]);
    const palette zero = {vf_splat(0), vf_splat(0), vf_splat(TABLE_WITH_ZERO)};
    return palette_select(is_zero(&s), zero, s.best);
}

static void bracket_eac(const npk_texture *texture, brackets *b, const vf *target, palette p) {
    const vf base = eac_level(texture, p.first), step = eac_step(p.second);
    vf entries[8];
    for (int i = 0; i < 4; i++) {
        const vf reach = vf_lookup(npkt_eac_steps[i], vf_truncate(p.kind)) * step;
        entries[3 - i] = vf_clamp(component_of(texture, base - step - reach), -1, 1);
        entries[4 + i] = vf_clamp(component_of(texture, base + reach), -1, 1);
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const vf wanted = component_of(texture, target[i]);
        vf below = entries[0], above = entries[1];
        vi rank = vi_splat(0);
#pragma GCC unroll 6
        for (int k = 1; k < 7; k++) {
            const vm is_past = vf_less_equal(entries[k], wanted);
            below = vf_select(is_past, entries[k], below);
            above = vf_select(is_past, entries[k + 1], above);
            rank = vi_add_one_if(is_past, rank);
        }
        b->side[0][i] = below, b->side[1][i] = above, b->rank[i] = rank;
    }
}

SIMD_INLINE vu reversed_bytes(vu a) {
    return a << 24 | (a & 0xFF00) << 8 | (a >> 8 & 0xFF00) | a >> 24;
}

/* A big-endian word of 64 bits, with the indices by columns. Those below the base count down. */
static void pack_eac(vu words[2], palette p, const vi *rank) {
    vu columns[2] = {vu_splat(0), vu_splat(0)};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const vi r = rank[i % 4 * 4 + i / 4];
        columns[i / 8] = columns[i / 8] << 3 | (vu)vi_select(vi_less(r, vi_splat(4)), 3 - r, r);
    }
    const vu header = (vu)vf_round(p.first * 256.0f + p.second * 16.0f + p.kind);
    words[0] = reversed_bytes(header << 16 | columns[0] >> 8);
    words[1] = reversed_bytes(columns[0] << 24 | columns[1]);
}

#endif
