/* One half of a BC5 block: searching for its endpoints, and its bits. */
#ifndef NORMPACK_TEXTURE_BC5_H
#define NORMPACK_TEXTURE_BC5_H

#include "search.h"

SIMD_INLINE palette bc5_palette(const npk_texture *texture, vf low, vf high, vf steps) {
    low = vf_clamp(low, texture->lowest, texture->highest - 1);
    return (palette){low, vf_max(vf_min(high, vf_splat(texture->highest)), low + 1.0f), steps};
}

/* Eight evenly spaced entries fold onto one. */
SIMD_INLINE vi error_of_eight(const search *s, vp middle, vp span) {
    const vp two_steps = vp_mul_high(span + 2, vp_splat(65536 * 2 / 7));
    const vp step = two_steps >> 1, half_step = two_steps >> 2;
    vi error = vi_splat(0);
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++)
        error += weighted_squares(
            s, i, fold(fold(fold(s->target[i], middle), two_steps), step) - half_step);
    return error;
}

/* The two further entries of this mode, -1 and 1, are of no use to a normal map. */
SIMD_INLINE vi error_of_six(const search *s, vp middle, vp span) {
    const vp step = vp_mul_high(span + 2, vp_splat(65536 / 5));
    const vp half_step = step >> 1, outermost = span >> 1;
    vi error = vi_splat(0);
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp distance = fold(s->target[i], middle);
        error += weighted_squares(
            s, i, vp_min(fold(fold(distance, step), half_step), fold(distance, outermost)));
    }
    return error;
}

enum { GRID_MAX = 16 };

/* Each endpoint goes from `outwards` places outside those of `from` to `inwards` places inside. */
static void try_grid(const npk_texture *texture, search *s, palette from, vf spacing, int outwards,
                     int inwards, int steps) {
    const int count = outwards + inwards + 1;
    const vf low = from.first - spacing * (float)outwards;
    const vf high = from.second + spacing * (float)outwards;
    vp highs[GRID_MAX];
    for (int j = 0; j < count; j++)
        highs[j] = scaled(
            s, vf_min(vf_whole(high - spacing * (float)j), vf_splat(texture->highest)) - s->origin);
    vi least = vi_splat(INT32_MAX), best = vi_splat(0);
    for (int i = 0; i < count; i++) {
        const vf level =
            vf_clamp(vf_whole(low + spacing * (float)i), texture->lowest, texture->highest - 1);
        const vp bottom = scaled(s, level - s->origin), next = scaled(s, level + 1.0f - s->origin);
        for (int j = 0; j < count; j++) {
            const vp top = vp_max(highs[j], next), span = top - bottom;
            const vp middle = bottom + (span >> 1);
            const vi error =
                steps == 7 ? error_of_eight(s, middle, span) : error_of_six(s, middle, span);
            best = vi_select(vi_less(error, least), vi_splat(i * GRID_MAX + j), best);
            least = vi_min(error, least);
        }
    }
    keep_if_better(s,
                   bc5_palette(texture, vf_whole(low + spacing * vf_from_int(best / GRID_MAX)),
                               vf_whole(high - spacing * vf_from_int(best % GRID_MAX)),
                               vf_splat((float)steps)),
                   least);
}

static palette search_bc5(const npk_texture *texture, const vf *target, const vf *weight) {
    search s;
    begin_search(&s, target, weight, 16);
    const vf range = s.most - s.least, one = vf_splat(1), low = vf_whole(s.least);
    const palette ends = {low, s.most, one};
    /* Seven levels apart, the entries are whole, as a gentle 8-bit map's samples nearly are. */
    const vf start = vf_clamp(vf_whole(s.origin - 3.5f), texture->lowest, texture->highest - 7);
    try_grid(texture, &s, (palette){start, start + 7.0f, one}, one, 0, 0, 7);
    if (texture->effort == NPK_EFFORT_BEST) {
        const vf spacing = vf_max(range * 0.02f, one);
        try_grid(texture, &s, ends, spacing, 7, 5, 7);
        try_grid(texture, &s, s.best, one, 2, 2, 7);
        try_grid(texture, &s, ends, spacing, 4, 4, 5);
    } else if (texture->effort == NPK_EFFORT_DEFAULT) {
        try_grid(texture, &s, ends, vf_max(range * 0.04f, one), 2, 2, 7);
        try_grid(texture, &s, s.best, vf_max(range * 0.012f, one), 1, 1, 7);
    } else {
        try_grid(texture, &s, ends, vf_max(range * 0.03f, one), 0, 1, 7);
    }
    return palette_select(is_zero(&s), (palette){low, one, vf_splat(7)}, s.best);
}

/* Eight indices of 3 bits that count from the first endpoint (0) to the second (7) become the
 * format's, which has the endpoints at 0 and 1 and the rest after them. */
SIMD_INLINE vu bc5_order(vu counts) {
    const uint32_t ones = 011111111;
    const vu next = ((counts & 3 * ones) + ones) ^ (counts & 4 * ones);
    return next ^ (~(next >> 1 | next >> 2) & ones);
}

SIMD_INLINE void bc5_words(vu words[2], vf first, vf second, vu upper_rows, vu lower_rows) {
    const vu upper = bc5_order(upper_rows), lower = bc5_order(lower_rows);
    words[0] = ((vu)vf_round(first) & 255) | ((vu)vf_round(second) & 255) << 8 | upper << 16;
    words[1] = upper >> 16 | lower << 8;
}

/* The higher endpoint first means seven steps, and the lower first five. */
static void pack_bc5(vu words[2], palette p, const vi *rank) {
    const vm is_six = vf_less(p.kind, vf_splat(7));
    const vi skipped = vi_select(is_six, vi_splat(5), vi_splat(8));
    const vu flip = vu_select(is_six, vu_splat(0), vu_splat(077777777));
    vu rows[2] = {vu_splat(0), vu_splat(0)};
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK_TEXELS; i++)
        rows[i / 8] |= (vu)vi_select(vi_less(rank[i], skipped), rank[i], vi_splat(7)) << i % 8 * 3;
    bc5_words(words, vf_select(is_six, p.first, p.second), vf_select(is_six, p.second, p.first),
              rows[0] ^ flip, rows[1] ^ flip);
}

#endif
