/* Fast BC5 of plain x and y, in 16-bit integers from the pixels on. Where a map is gentle, the
 * angle is nearly the distance in x and y, so each half needs only one fit by least squares. The
 * few blocks where it is not are left to fit.h. */
#ifndef NORMPACK_TEXTURE_QUICK_H
#define NORMPACK_TEXTURE_QUICK_H

#include "bc5.h"

/* A coordinate of 1: 64 for each level of the unsigned form. */
enum { QUICK_ONE = 255 * 32 };

/* Pair i is the texels i and i + 8. */
typedef struct {
    vp at[2][PAIRS];
    vp lowest_z; /* 0 if a texel could not be normalized here */
} quick_tile;

SIMD_INLINE vi least_of_pair(vp a) { return vp_second(vp_min(a, vp_swap(a))); }
SIMD_INLINE vi most_of_pair(vp a) { return vp_second(vp_max(a, vp_swap(a))); }

/* Bytes become coordinates of 4 QUICK_ONE, whose squares have this for 1. */
enum { SQUARED_ONE = 16256, MOST_EXCESS = 8191 };

/* 2^14 over the length, to a thousandth, from how far its square is above 1: a minimax polynomial.
 */
SIMD_INLINE vp inverse_length(vp excess) {
    const vp e = excess << 2;
    vp sum = vp_mul_high(e, vp_splat(6259)) - 6689;
    sum = vp_mul_high(e, sum) + 6118;
    sum = vp_mul_high(e, sum) - 8185;
    return vp_mul_high(e, sum) + 16385;
}

SIMD_INLINE void load_four_columns(vu pixels[4], const char *row, size_t channels) {
    vf fours[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        fours[i] = vf_from_bits(load_pixels(row + i * LANES * channels, channels));
    transpose_fours(fours);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        pixels[i] = vf_bits(fours[i]);
}

SIMD_INLINE void read_bytes(quick_tile *q, const npk_texture *texture, const npk_image *image,
                            const tile_rows *rows) {
    const bool is_bgr = image->flags & NPK_IMAGE_BGR, finds_flat = texture->is_signed;
    const vp y_bias = vp_splat(image->flags & NPK_IMAGE_FLIP_Y ? 0x7F80 : 0x8080);
    vp lowest_z = vp_splat(INT16_MAX), most_excess = vp_splat(0);
    for (int row = 0; row < 2; row++) {
        vu upper[4], lower[4];
        if (image->channels == 4) {
            load_four_columns(upper, rows->row[row], 4);
            load_four_columns(lower, rows->row[row + 2], 4);
        } else {
            load_four_columns(upper, rows->row[row], 3);
            load_four_columns(lower, rows->row[row + 2], 3);
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            const vp red_green = vp_of_lows(upper[i], lower[i]);
            const vp red = red_green << 8 ^ 0x8080, y = (red_green & 0xFF00) ^ y_bias;
            const vp blue = vp_of_highs(upper[i], lower[i]) << 8 ^ 0x8080;
            const vp x = is_bgr ? blue : red, z = is_bgr ? red : blue;
            const vp across = vp_mul_high(x, x) + vp_mul_high(y, y);
            const vp excess = across + vp_mul_high(z, z) - SQUARED_ONE;
            vp scale = inverse_length(excess);
            if (finds_flat) /* only the two middle bytes have a square of 0 */
                scale *= vp_min(across, vp_splat(1));
            q->at[0][4 * row + i] = vp_mul_high(x, scale);
            q->at[1][4 * row + i] = vp_mul_high(y, scale);
            most_excess = vp_max(most_excess, vp_abs(excess));
            lowest_z = vp_min(lowest_z, z);
        }
    }
    q->lowest_z = vp_shift_right(lowest_z, 2) & vp_shift_right(most_excess - MOST_EXCESS, 15);
}

static void read_others(quick_tile *q, const npk_texture *texture, const npk_image *image,
                        const tile_rows *rows) {
    v3 n[BLOCK_TEXELS];
    read_blocks(texture, n, image, rows);
    vf lowest_z = vf_splat(1);
    for (int i = 0; i < PAIRS; i++) {
        q->at[0][i] = vp_round(n[i].x * QUICK_ONE, n[i + PAIRS].x * QUICK_ONE);
        q->at[1][i] = vp_round(n[i].y * QUICK_ONE, n[i + PAIRS].y * QUICK_ONE);
        lowest_z = vf_min(lowest_z, vf_min(n[i].z, n[i + PAIRS].z));
    }
    q->lowest_z = vp_round_twice(lowest_z * QUICK_ONE);
}

/* Counts a palette's steps down from its top. */
typedef struct {
    vp start, per_unit;
} ruler;

/* The range is at least 64. */
SIMD_INLINE ruler ruler_for(vf top, vf range) {
    return (ruler){vp_round_twice(top + range * (1.0f / 14)), vp_round_twice(7 * 0x1p18f / range)};
}

SIMD_INLINE vp steps_down(ruler r, vp depth) {
    return vp_shift_right(vp_mul_high(depth, r.per_unit), 2);
}

/* Returns the range of the targets. */
SIMD_INLINE vf quick_half(const npk_texture *texture, vu words[2], const vp target[PAIRS],
                          bool are_levels) {
    vp least = target[0], most = target[0];
#pragma GCC unroll 8
    for (int i = 1; i < PAIRS; i++)
        least = vp_min(least, target[i]), most = vp_max(most, target[i]);
    const vf bottom = vf_from_int(least_of_pair(least)), top = vf_from_int(most_of_pair(most));
    const vf range = top - bottom;

    /* Index the texels from end to end, and fit depth = offset + step * index. */
    const ruler rough = ruler_for(top, vf_max(range, vf_splat(64)));
    const vp ones = vp_splat(1);
    vp indices = vp_splat(0);
    vi depths = vi_splat(0), squares = depths, products = depths;
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp depth = rough.start - target[i], index = steps_down(rough, depth);
        indices += index;
        depths += vp_dot(depth, ones);
        squares += vp_dot(index, index);
        products += vp_dot(index, depth);
    }
    const vf sum = vf_from_int(vp_dot(indices, ones)), sum2 = vf_from_int(squares);
    const vf mean = sum * 0.0625f, mean_depth = vf_from_int(depths) * 0.0625f;
    const vf step =
        (vf_from_int(products) - sum * mean_depth) / vf_max(sum2 - sum * mean, vf_splat(0.5f));

    /* In levels from here. Round the top, then fit the bottom to that. */
    const float to_levels = texture->unit / QUICK_ONE, to_units = QUICK_ONE / texture->unit;
    const vf exact_high =
        (vf_from_int(vp_second(rough.start)) - mean_depth + step * mean) * to_levels +
        texture->middle;
    vf high = vf_whole(exact_high);
    const vf pull = 7.0f * sum / vf_max(sum2, vf_splat(1)) - 1.0f;
    vf low = vf_whole(exact_high - step * (7 * to_levels) - (high - exact_high) * pull);
    const vf top_level = top * to_levels + texture->middle;
    const vf bottom_level = bottom * to_levels + texture->middle;
    /* Too narrow for the fit to hold: enclose the targets. */
    const vm is_narrow = vf_less(range, vf_splat(100));
    high = vf_select(is_narrow, vf_whole(top_level + 0.4f), high);
    low = vf_select(is_narrow, vf_whole(bottom_level - 0.4f), low);
    if (are_levels) { /* see search_bc5 */
        const vm fits =
            vm_and(vf_less(range, vf_splat(7.5f * 64)), vf_less(vf_splat(1.5f * 64), range));
        high = vf_select(fits, vf_whole(top_level), high);
        low = vf_select(fits, high - 7.0f, low);
    }
    const palette p = bc5_palette(texture, low, high, vf_splat(7));

    const ruler exact =
        ruler_for((p.second - texture->middle) * to_units, (p.second - p.first) * to_units);
    vp rows[2] = {vp_splat(0), vp_splat(0)};
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp index = steps_down(exact, exact.start - target[i]);
        rows[i / 4] |= vp_min(vp_max(index, vp_splat(0)), vp_splat(7)) << i % 4 * 3;
    }
    const vu even = (vu)rows[0], odd = (vu)rows[1];
    bc5_words(words, p.second, p.first, (even & 0xFFF) | (odd & 0xFFF) << 12,
              even >> 16 | (odd >> 4 & 0xFFF000));
    return range;
}

/* Returns the lanes whose blocks need fit_tile. */
SIMD_INLINE uint32_t quick_fit_tile(const npk_texture *texture, uint8_t *blocks,
                                    const npk_image *image, const tile_rows *rows) {
    quick_tile q;
    const bool are_bytes = image->type == NPK_SAMPLE_U8 && image->channels > 2;
    if (are_bytes)
        read_bytes(&q, texture, image, rows);
    else
        read_others(&q, texture, image, rows);
    vu words[4];
    vf range = vf_splat(0);
#pragma GCC unroll 2
    for (size_t c = 0; c < 2; c++)
        range = vf_max(
            range, quick_half(texture, words + 2 * c, q.at[c], are_bytes && !texture->is_signed));
    store_blocks(blocks, words);
    /* A miss in x or y turns a normal by up to 1 / z times as much. */
    const vf z = vf_from_int(least_of_pair(q.lowest_z));
    return vm_bits(vf_less(z, range * 0.4f + 0.1f * QUICK_ONE));
}

#endif
