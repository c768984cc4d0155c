/* One half of a BC5 block: searching for its endpoints, and its bits. */
#ifndef NORMPACK_TEXTURE_BC5_H
#define NORMPACK_TEXTURE_BC5_H

#include "search.h"

SIMD_INLINE palette bc5_palette(const npk_texture *texture, vf low, vf high, vf steps) {
    low = vf_clamp(low, texture->lowest, texture->highest - 1);
    return (palette){low, vf_max(vf_min(high, vf_splat(texture->highest)), low + 1.0f), steps};
}

/* Eight evenly spaced entries fold onto one. */
SIMD_STAGE void try_eight(const npk_texture *texture, search *s, vf low, vf high) {
    const palette p = bc5_palette(texture, low, high, vf_splat(7));
    const vp middle = scaled(s, (p.first + p.second) * 0.5f - s->origin);
    const vp half_step = scaled(s, (p.second - p.first) * (1.0f / 14));
    const vp step = half_step + half_step, two_steps = step + step;
    vi error = vi_splat(0);
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++)
        error += weighted_squares(
            s, i, fold(fold(fold(s->target[i], middle), two_steps), step) - half_step);
    keep_if_better(s, p, error);
}

/* The two further entries of this mode, -1 and 1, are of no use to a normal map. */
static void try_six(const npk_texture *texture, search *s, vf low, vf high) {
    const palette p = bc5_palette(texture, low, high, vf_splat(5));
    const vf half_step = (p.second - p.first) * 0.1f;
    const vf reach[] = {half_step, half_step * 3.0f, half_step * 5.0f, half_step * 5.0f};
    keep_if_better(s, p, symmetric_error(s, (p.first + p.second) * 0.5f, reach));
}

/* Each endpoint goes from `outwards` places outside these to `inwards` places inside. */
static void try_grid(const npk_texture *texture, search *given, vf low, vf high, vf spacing,
                     int outwards, int inwards, bool six) {
    search s = *given;
    for (int i = -outwards; i <= inwards; i++)
        for (int j = -outwards; j <= inwards; j++) {
            const vf a = vf_whole(low + spacing * (float)i),
                     b = vf_whole(high - spacing * (float)j);
            if (six)
                try_six(texture, given, a, b);
            else
                try_eight(texture, &s, a, b);
        }
    if (!six)
        given->best = s.best, given->best_error = s.best_error;
}

static palette search_bc5(const npk_texture *texture, const vf *target, const vf *weight) {
    search s;
    begin_search(&s, target, weight, 16);
    const vf range = s.most - s.least, one = vf_splat(1), low = vf_whole(s.least);
    /* Seven levels apart, the entries are whole, as the samples of a gentle 8-bit map nearly are.
     */
    const vf start = vf_min(vf_whole(s.origin - 3.5f), vf_splat(texture->highest - 7));
    try_grid(texture, &s, start, vf_max(start, vf_splat(texture->lowest)) + 7.0f, one, 0, 0, false);
    if (texture->effort == NPK_EFFORT_BEST) {
        const vf spacing = vf_max(range * 0.02f, one);
        try_grid(texture, &s, low, s.most, spacing, 7, 5, false);
        try_grid(texture, &s, s.best.first, s.best.second, one, 2, 2, false);
        try_grid(texture, &s, low, s.most, spacing, 4, 4, true);
    } else if (texture->effort == NPK_EFFORT_DEFAULT) {
        try_grid(texture, &s, low, s.most, vf_max(range * 0.03f, one), 2, 2, false);
    } else {
        try_grid(texture, &s, low, s.most, vf_max(range * 0.03f, one), 0, 1, false);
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
