/* What the searches for a BC5 and an EAC palette share. They judge a candidate in 16-bit integers,
 * two texels to a lane, scaled to the block's own range. Both formats' palettes are symmetric, so a
 * target's distance from the nearest entry comes from folding it over, with no index. */
#ifndef NORMPACK_TEXTURE_SEARCH_H
#define NORMPACK_TEXTURE_SEARCH_H

#include "tile.h"

enum { PAIRS = BLOCK_TEXELS / 2 };

/* Whole numbers. BC5: the two endpoints, and 7 or 5 steps. EAC: base, multiplier and table. */
typedef struct {
    vf first, second, kind;
} palette;

typedef struct {
    vp target[PAIRS], weight[PAIRS];
    vf least, most; /* of the targets */
    vf origin, scale;
    palette best;
    vi best_error;
} search;

SIMD_INLINE vf vf_whole(vf a) { return (a + 0x1.8p23f) - 0x1.8p23f; }

SIMD_INLINE palette palette_select(vm mask, palette yes, palette no) {
    return (palette){vf_select(mask, yes.first, no.first), vf_select(mask, yes.second, no.second),
                     vf_select(mask, yes.kind, no.kind)};
}

/* A candidate may reach past the targets by their range and `margin` together. */
SIMD_STAGE void begin_search(search *s, const vf *target, const vf *weight, float margin) {
    vf least = target[0], most = target[0], heaviest = weight[0];
    for (int i = 1; i < BLOCK_TEXELS; i++) {
        least = vf_min(least, target[i]);
        most = vf_max(most, target[i]);
        heaviest = vf_max(heaviest, weight[i]);
    }
    const vf origin = (least + most) * 0.5f, scale = 8192.0f / (most - least + margin);
    const vf weight_scale = 32767.0f / heaviest;
    for (int i = 0; i < PAIRS; i++) {
        s->target[i] = vp_round((target[i] - origin) * scale, (target[i + PAIRS] - origin) * scale);
        s->weight[i] = vp_round(weight[i] * weight_scale, weight[i + PAIRS] * weight_scale);
    }
    s->least = least, s->most = most, s->origin = origin, s->scale = scale;
    s->best = (palette){least, most, most};
    s->best_error = vi_splat(INT32_MAX);
}

SIMD_INLINE vp scaled(const search *s, vf length) { return vp_round_twice(length * s->scale); }
SIMD_INLINE vp fold(vp distance, vp crease) { return vp_abs(distance - crease); }

SIMD_INLINE vi weighted_squares(const search *s, int pair, vp miss) {
    return vp_dot(vp_mul_high(miss, s->weight[pair]), miss);
}

SIMD_INLINE void keep_if_better(search *s, palette candidate, vi error) {
    const vm is_better = vi_less(error, s->best_error);
    s->best = palette_select(is_better, candidate, s->best);
    s->best_error = vi_select(is_better, error, s->best_error);
}

/* Where a signed format must be exact. */
SIMD_INLINE vm is_zero(const search *s) {
    return vf_equal(vf_max(vf_abs(s->least), vf_abs(s->most)), vf_splat(0));
}

#endif
