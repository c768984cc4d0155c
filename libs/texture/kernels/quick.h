/* Fast BC5 of plain x and y, in 16-bit integers from the pixels on. Where a map is gentle, the
 * angle is nearly the distance in x and y, so each half needs only one fit by least squares. The
 * few blocks where it is not are left to fit.h. */
#ifndef NORMPACK_TEXTURE_QUICK_H
#define NORMPACK_TEXTURE_QUICK_H

#include "bc5.h"

/* A coordinate of 1: 64 for each level of the unsigned form. */
#define QUICK_ONE (255 * 32.0f)

/* Counts a palette's steps down from its top. */
typedef struct {
    vp start, per_unit;
} ruler;

/* One half on its way through the stages below. Each is a long chain, so several halves take a
 * stage before any takes the next, and the processor overlaps them. */
typedef struct {
    vp target[PAIRS];                  /* pair i is the texels i and i + 8 */
    vf top, bottom;                    /* of the targets */
    vf sum, squares, depths, products; /* of the first indices, and the depths below ruler.start */
    vf high, low;                      /* the endpoints */
    ruler ruler;
} quick_half;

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

/* Both readers return the lowest z, or 0 if a texel could not be normalized. */
SIMD_INLINE vp read_bytes(quick_half h[2], const npk_image *image, const tile_rows *rows,
                          bool is_bgr, bool finds_flat) {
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
            h[0].target[4 * row + i] = vp_mul_high(x, scale);
            h[1].target[4 * row + i] = vp_mul_high(y, scale);
            most_excess = vp_max(most_excess, vp_abs(excess));
            lowest_z = vp_min(lowest_z, z);
        }
    }
    return vp_shift_right(lowest_z, 2) & vp_shift_right(most_excess - MOST_EXCESS, 15);
}

static vp read_others(quick_half h[2], const npk_texture *texture, const npk_image *image,
                      const tile_rows *rows) {
    v3 n[BLOCK_TEXELS];
    read_blocks(texture, n, image, rows);
    vf lowest_z = vf_splat(1);
    for (int i = 0; i < PAIRS; i++) {
        h[0].target[i] = vp_round(n[i].x * QUICK_ONE, n[i + PAIRS].x * QUICK_ONE);
        h[1].target[i] = vp_round(n[i].y * QUICK_ONE, n[i + PAIRS].y * QUICK_ONE);
        lowest_z = vf_min(lowest_z, vf_min(n[i].z, n[i + PAIRS].z));
    }
    return vp_round_twice(lowest_z * QUICK_ONE);
}

/* The range is at least 64. */
SIMD_INLINE ruler ruler_for(vf top, vf range) {
    return (ruler){vp_round_twice(top + range * (1.0f / 14)), vp_round_twice(7 * 0x1p18f / range)};
}

SIMD_INLINE vp steps_down(ruler r, vp depth) {
    return vp_shift_right(vp_mul_high(depth, r.per_unit), 2);
}

SIMD_INLINE void span_targets(quick_half *h) {
    vp least = h->target[0], most = h->target[0];
#pragma GCC unroll 8
    for (int i = 1; i < PAIRS; i++)
        least = vp_min(least, h->target[i]), most = vp_max(most, h->target[i]);
    h->bottom = vf_from_int(least_of_pair(least)), h->top = vf_from_int(most_of_pair(most));
    h->ruler = ruler_for(h->top, vf_max(h->top - h->bottom, vf_splat(64)));
}

SIMD_INLINE void sum_indices(quick_half *h) {
    const vp ones = vp_splat(1);
    vp indices = vp_splat(0), fours[2] = {indices, indices};
    vi squares = vi_splat(0), products = squares;
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp depth = h->ruler.start - h->target[i], index = steps_down(h->ruler, depth);
        indices += index;
        fours[i / 4] += h->target[i];
        squares += vp_dot(index, index);
        products += vp_dot(index, depth);
    }
    h->sum = vf_from_int(vp_dot(indices, ones)), h->squares = vf_from_int(squares);
    h->products = vf_from_int(products);
    h->depths = vf_from_int(vp_dot(h->ruler.start, vp_splat(8)) - vp_dot(fours[0], ones) -
                            vp_dot(fours[1], ones));
}

/* Fits depth = offset + step * index. */
SIMD_INLINE void fit_endpoints(const npk_texture *texture, quick_half *h, bool are_levels) {
    const vf mean = h->sum * 0.0625f, mean_depth = h->depths * 0.0625f;
    const vf step =
        (h->products - h->sum * mean_depth) / vf_max(h->squares - h->sum * mean, vf_splat(0.5f));

    /* In levels from here. Round the top, then fit the bottom to that. */
    const float to_levels = texture->unit / QUICK_ONE;
    const vf exact_high =
        (vf_from_int(vp_second(h->ruler.start)) - mean_depth + step * mean) * to_levels +
        texture->middle;
    vf high = vf_whole(exact_high);
    const vf pull = 7.0f * h->sum / vf_max(h->squares, vf_splat(1)) - 1.0f;
    vf low = vf_whole(exact_high - step * (7 * to_levels) - (high - exact_high) * pull);
    const vf top = h->top * to_levels + texture->middle, range = h->top - h->bottom;
    /* Too narrow for the fit to hold: enclose the targets. */
    const vm is_narrow = vf_less(range, vf_splat(100));
    high = vf_select(is_narrow, vf_whole(top + 0.4f), high);
    low = vf_select(is_narrow, vf_whole(h->bottom * to_levels + (texture->middle - 0.4f)), low);
    if (are_levels) { /* see search_bc5 */
        const vm fits =
            vm_and(vf_less(range, vf_splat(7.5f * 64)), vf_less(vf_splat(1.5f * 64), range));
        high = vf_select(fits, vf_whole(top), high);
        low = vf_select(fits, high - 7.0f, low);
    }
    const palette p = bc5_palette(texture, low, high, vf_splat(7));
    h->low = p.first, h->high = p.second;
}

SIMD_INLINE void rule_palette(const npk_texture *texture, quick_half *h) {
    const float to_units = QUICK_ONE / texture->unit;
    h->ruler = ruler_for((h->high - texture->middle) * to_units, (h->high - h->low) * to_units);
}

SIMD_INLINE void index_targets(vu words[2], const quick_half *h) {
    vp rows[2] = {vp_splat(0), vp_splat(0)};
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp index = steps_down(h->ruler, h->ruler.start - h->target[i]);
        rows[i / 4] |= vp_min(vp_max(index, vp_splat(0)), vp_splat(7)) << i % 4 * 3;
    }
    const vu even = (vu)rows[0], odd = (vu)rows[1];
    bc5_words(words, h->high, h->low, (even & 0xFFF) | (odd & 0xFFF) << 12,
              even >> 16 | (odd >> 4 & 0xFFF000));
}

enum { QUICK_TILES_MAX = 4 };

SIMD_INLINE void prefetch_tile(const tile_rows *rows, const npk_image *image) {
    for (size_t at = 0; at < texel_size(image) * 4 * LANES; at += 64) {
        UNROLLED
        for (int i = 0; i < 4; i++)
            __builtin_prefetch(rows->row[i] + at);
    }
}

/* Fits `count` tiles that lie side by side, and gives each one's lanes that need fit_tile. The
 * reads come in bursts, so it fetches the tiles `below` into the cache meanwhile. */
static void quick_fit_tiles(const npk_texture *given, uint8_t *blocks, uint32_t *steep,
                            const npk_image *image, tile_rows rows, tile_rows below, size_t count) {
    const npk_texture texture = *given;
    const bool are_bytes = image->type == NPK_SAMPLE_U8 && image->channels > 2;
    const bool is_bgr = image->flags & NPK_IMAGE_BGR;
    const bool is_usual = SPECIALIZES && !is_bgr && !texture.is_signed;
    quick_half halves[2 * QUICK_TILES_MAX], *const end = halves + 2 * count;
    vp lowest_z[QUICK_TILES_MAX];
    for (size_t i = 0; i < count; i++, next_tile(&rows, image))
        lowest_z[i] = !are_bytes ? read_others(&halves[2 * i], given, image, &rows)
                      : is_usual
                          ? read_bytes(&halves[2 * i], image, &rows, false, false)
                          : read_bytes(&halves[2 * i], image, &rows, is_bgr, texture.is_signed);
    for (quick_half *h = halves; h < end; h++)
        span_targets(h);
    for (quick_half *h = halves; h < end; h++)
        sum_indices(h);
    for (quick_half *h = halves; h < end; h++)
        fit_endpoints(&texture, h, are_bytes && !texture.is_signed);
    for (quick_half *h = halves; h < end; h++)
        rule_palette(&texture, h);
    for (size_t i = 0; i < count; i++) {
        const quick_half *h = &halves[2 * i];
        prefetch_tile(&below, image);
        next_tile(&below, image);
        vu words[4];
        index_targets(words, &h[0]);
        index_targets(words + 2, &h[1]);
        store_blocks(blocks + i * LANES * BLOCK_BYTES, words);
        /* A miss in x or y turns a normal by up to 1 / z times as much. */
        const vf z = vf_from_int(least_of_pair(lowest_z[i]));
        const vf range = vf_max(h[0].top - h[0].bottom, h[1].top - h[1].bottom);
        steep[i] = vm_bits(vf_less(z, range * 0.3f + 0.1f * QUICK_ONE));
    }
}

#endif
