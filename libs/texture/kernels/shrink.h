/* Trading angle for size after zstd or deflate. Each half may repeat a recent one whole, or repeat
 * its indices with a palette that is fitted anew. It takes the least error + price * bits, and the
 * price is searched for until the band's measured error just keeps its bound. */
#ifndef NORMPACK_TEXTURE_SHRINK_H
#define NORMPACK_TEXTURE_SHRINK_H

#include <stdlib.h>

#include "eac.h"

enum { HISTORY = 512 };

/* A half as origin + step * place, in levels. Its kind is as in `palette`. */
typedef struct {
    float origin, step, kind;
    int16_t places[BLOCK_TEXELS];
} line_fit;

/* One recent half in each lane. `seen` is the number of the last half that had its bytes. */
typedef struct {
    int16_t places[HISTORY / LANES][PAIRS][2 * LANES];
    float origin[HISTORY], step[HISTORY], kind[HISTORY], seen[HISTORY];
    uint8_t bytes[HISTORY][HALF_BYTES];
    uint32_t next;
    float last_distance; /* of the last half's whole repeat, or 0 */
} history;

/* One lane of a tile. */
typedef struct {
    float target[2][BLOCK_TEXELS], weight[2][BLOCK_TEXELS], coupling[BLOCK_TEXELS];
} block_aims;

static line_fit line_of(const npk_texture *texture, const uint8_t *half) {
    const bool is_eac = texture->format == NPK_FORMAT_EAC, is_signed = texture->is_signed;
    const float first = is_signed ? (float)(int8_t)half[0] : (float)half[0];
    const float second = is_signed ? (float)(int8_t)half[1] : (float)half[1];
    const int table = half[1] & 15, steps = first > second ? 7 : 5;
    line_fit line = is_eac ? (line_fit){8 * first + (is_signed ? 0.0f : 4.0f),
                                        (float)(half[1] >> 4 ? half[1] >> 4 << 3 : 1),
                                        (float)table,
                                        {0}}
                           : (line_fit){first, (second - first) / (float)steps, (float)steps, {0}};
    uint8_t indices[BLOCK_TEXELS];
    npkt_half_indices(is_eac, indices, half);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const int index = indices[i], reach = (int)npkt_eac_steps[index % 4][table];
        line.places[i] = (int16_t)(is_eac       ? (index < 4 ? -1 - reach : reach)
                                   : index == 1 ? steps
                                                : index - (index > 0));
    }
    return line;
}

/* The first two bytes for this origin and step, which are the format's own. */
static void write_header(const npk_texture *texture, uint8_t *half, const float line[3]) {
    const float origin = line[0], step = line[1], kind = line[2];
    const bool is_eac = texture->format == NPK_FORMAT_EAC;
    half[0] = (uint8_t)lrintf(is_eac ? (origin - (texture->is_signed ? 0.0f : 4.0f)) / 8 : origin);
    half[1] = (uint8_t)(is_eac ? (int)step / 8 << 4 | (int)kind : lrintf(origin + step * kind));
}

static void remember(history *h, const npk_texture *texture, const uint8_t *half, float now) {
    const line_fit line = line_of(texture, half);
    const uint32_t slot = h->next++ % HISTORY;
    for (int i = 0; i < BLOCK_TEXELS; i++)
        h->places[slot / LANES][i / 2][slot % LANES * 2 + (uint32_t)i % 2] = line.places[i];
    h->origin[slot] = line.origin, h->step[slot] = line.step, h->kind[slot] = line.kind;
    h->seen[slot] = now;
    memcpy(h->bytes[slot], half, HALF_BYTES);
}

/* One half's weighted targets about their mean, as pairs of integers for each lane. */
typedef struct {
    vp weight[PAIRS], moment[PAIRS];
    float weight_unit, moment_unit;
    float mean, total_weight, variance;
} half_aims;

static void aim_half(half_aims *a, const float *target, const float *weight) {
    float total = 0, sum = 0, heaviest = 0, moment[BLOCK_TEXELS], greatest = 0x1p-20f;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        total += weight[i], sum += weight[i] * target[i];
        heaviest = weight[i] > heaviest ? weight[i] : heaviest;
    }
    a->mean = sum / total, a->total_weight = total, a->variance = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        moment[i] = weight[i] * (target[i] - a->mean);
        a->variance += moment[i] * (target[i] - a->mean);
        greatest = fabsf(moment[i]) > greatest ? fabsf(moment[i]) : greatest;
    }
    a->weight_unit = heaviest / 32000, a->moment_unit = greatest / 32000;
    const float per_weight = 1 / a->weight_unit, per_moment = 1 / a->moment_unit;
    for (int i = 0; i < PAIRS; i++) {
        a->weight[i] = vp_round(vf_splat(weight[2 * i] * per_weight),
                                vf_splat(weight[2 * i + 1] * per_weight));
        a->moment[i] = vp_round(vf_splat(moment[2 * i] * per_moment),
                                vf_splat(moment[2 * i + 1] * per_moment));
    }
}

/* Weighted sums over the texels: of places, their squares, and their products with the targets. */
typedef struct {
    vf places, squares, products;
} place_sums;

SIMD_INLINE place_sums sum_places(const half_aims *a, const void *pairs) {
    vi places = vi_splat(0), squares = places, products = places;
#pragma GCC unroll 8
    for (int i = 0; i < PAIRS; i++) {
        const vp place = (vp)vu_load((const vu *)pairs + i);
        places += vp_dot(place, a->weight[i]);
        squares += vp_dot(place * place, a->weight[i]);
        products += vp_dot(place, a->moment[i]);
    }
    return (place_sums){vf_from_int(places) * a->weight_unit, vf_from_int(squares) * a->weight_unit,
                        vf_from_int(products) * a->moment_unit};
}

SIMD_INLINE vf line_error(const half_aims *a, place_sums s, vf origin, vf step) {
    const vf offset = origin - a->mean,
             lean = step * s.squares + 2.0f * (offset * s.places - s.products);
    return (a->variance + offset * offset * a->total_weight) + step * lean;
}

/* The least squares line, rounded to one that the format has. */
SIMD_INLINE void refit(const npk_texture *texture, vf *origin, vf *step, const half_aims *a,
                       place_sums s, vf kind) {
    const vf mean_place = s.places * (1 / a->total_weight);
    const vf slope =
        s.products / vf_max(s.squares - s.places * mean_place, vf_splat(a->weight_unit * 64));
    if (texture->format == NPK_FORMAT_EAC) {
        *step = eac_step(vf_whole(vf_clamp(slope * 0.125f, 0, 15)));
        *origin = eac_level(texture, eac_base_near(texture, a->mean - *step * mean_place));
        return;
    }
    /* Seven steps must fall, and five may not. */
    const vm falls = vf_less(vf_splat(6), kind);
    const vf ahead = vf_select(falls, vf_splat(-1), vf_splat(1));
    const vf span =
        vf_whole(vf_clamp(slope * kind * ahead, 1, texture->highest - texture->lowest)) * ahead;
    *step = span * vf_select(falls, vf_splat(1.0f / 7), vf_splat(0.2f));
    *origin = vf_whole(
        vf_min(vf_max(a->mean - *step * mean_place, texture->lowest - vf_min(span, vf_splat(0))),
               texture->highest - vf_max(span, vf_splat(0))));
}

/* A match costs more the further back it lies. A float's bits are nearly its logarithm. */
SIMD_INLINE vf match_bits(vf distance) {
    return vf_from_int((vi)vf_bits(distance)) * 0x1p-23f + (10 - 127);
}

#define NEW_HALF_BITS 58.0f
#define HEADER_BITS 14.0f
#define RUN_ON_BITS 3.0f

typedef struct {
    float cost, line[3];
    uint32_t slot;
    bool is_whole;
} repeat;

static repeat cheapest_repeat(const npk_texture *texture, const history *h, const half_aims *a,
                              float now, float price) {
    vf least = vf_splat(INFINITY), best_origin = least, best_step = least;
    vi best_at = vi_splat(0);
    for (uint32_t at = 0; at < HISTORY; at += LANES) {
        const place_sums s = sum_places(a, h->places[at / LANES]);
        const vf distance = now - vf_load(h->seen + at), bits = match_bits(distance);
        const vf old_origin = vf_load(h->origin + at), old_step = vf_load(h->step + at);
        const vm runs_on = vf_equal(distance, vf_splat(h->last_distance));
        const vf whole = line_error(a, s, old_origin, old_step) +
                         price * vf_select(runs_on, vf_splat(RUN_ON_BITS), bits);
        vf origin, step;
        refit(texture, &origin, &step, a, s, vf_load(h->kind + at));
        const vf fitted = line_error(a, s, origin, step) + price * (bits + HEADER_BITS);
        const vm is_fitted = vf_less(fitted, whole),
                 is_best = vf_less(vf_min(fitted, whole), least);
        least = vf_min(vf_min(fitted, whole), least);
        best_origin = vf_select(is_best, vf_select(is_fitted, origin, old_origin), best_origin);
        best_step = vf_select(is_best, vf_select(is_fitted, step, old_step), best_step);
        best_at = vi_select(is_best, vi_splat((int32_t)at), best_at);
    }
    /* Of equals the first slot wins, however many lanes there are. */
    _Alignas(64) float costs[LANES], origins[LANES], steps[LANES];
    _Alignas(64) uint32_t ats[LANES];
    vf_store(costs, least), vf_store(origins, best_origin), vf_store(steps, best_step);
    vu_store(ats, (vu)best_at);
    uint32_t won = 0;
    for (uint32_t lane = 1; lane < LANES; lane++)
        if (costs[lane] < costs[won] || (costs[lane] == costs[won] && ats[lane] < ats[won]))
            won = lane;
    const uint32_t slot = ats[won] + won;
    return (repeat){costs[won],
                    {origins[won], steps[won], h->kind[slot]},
                    slot,
                    origins[won] == h->origin[slot] && steps[won] == h->step[slot]};
}

static void misses_of(const npk_texture *texture, float *misses, const uint8_t *half,
                      const float *target) {
    npkt_half_components(texture, misses, 1, 4, half);
    for (int i = 0; i < BLOCK_TEXELS; i++)
        misses[i] = misses[i] * texture->unit + texture->middle - target[i];
}

static void shrink_half(const npk_texture *texture, history *h, uint8_t *block, size_t c,
                        const block_aims *aims, float now, float price) {
    uint8_t *half = block + c * HALF_BYTES;
    float target[BLOCK_TEXELS], misses[BLOCK_TEXELS], error = 0;
    bool stays_exact = texture->is_signed;
    misses_of(texture, misses, block + (1 - c) * HALF_BYTES, aims->target[1 - c]);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        target[i] = aims->target[c][i] - misses[i] * aims->coupling[i] / aims->weight[c][i];
        stays_exact &= aims->target[c][i] == 0;
    }
    misses_of(texture, misses, half, target);
    for (int i = 0; i < BLOCK_TEXELS; i++)
        error += aims->weight[c][i] * misses[i] * misses[i];
    half_aims a;
    aim_half(&a, target, aims->weight[c]);
    const repeat r = cheapest_repeat(texture, h, &a, now, price);
    const bool repeats = stays_exact ? memcmp(half, h->bytes[r.slot], HALF_BYTES) == 0 && r.is_whole
                                     : r.cost < error + price * NEW_HALF_BITS;
    if (repeats) {
        memcpy(half, h->bytes[r.slot], HALF_BYTES);
        write_header(texture, half, r.line);
    }
    h->last_distance = repeats && r.is_whole ? now - h->seen[r.slot] : 0;
    if (repeats && r.is_whole)
        h->seen[r.slot] = now;
    else
        remember(h, texture, half, now);
}

static void shrink_at(const npk_texture *texture, history *h, uint8_t *blocks, uint32_t count,
                      const block_aims *aims, float price) {
    h->next = 0, h->last_distance = 0;
    for (int i = 0; i < HISTORY; i++)
        remember(h, texture, blocks, -1);
    for (uint32_t half = 0; half < 2 * count; half++)
        shrink_half(texture, h, blocks + half / 2 * BLOCK_BYTES, half % 2, &aims[half / 2],
                    (float)half, price);
}

static void aim_blocks(const npk_texture *texture, block_aims *aims, const npk_image *image,
                       uint32_t count) {
    for (uint32_t first = 0; first < count; first += LANES) {
        block_list list = {smaller(LANES, count - first), {0}};
        for (uint32_t i = 0; i < list.count; i++)
            list.at[i] = first + i;
        staged_blocks staged;
        const tile_rows rows = gather_blocks(&staged, image, &list);
        tile t;
        aim(texture, &t, image, &rows);
        for (uint32_t lane = 0; lane < LANES; lane++)
            for (int i = 0; four_in_lane(lane) < list.count && i < BLOCK_TEXELS; i++) {
                block_aims *to = &aims[first + four_in_lane(lane)];
                for (int c = 0; c < 2; c++) {
                    to->target[c][i] = ((const float *)&t.target[c][i])[lane];
                    to->weight[c][i] = ((const float *)&t.weight[c][i])[lane];
                }
                to->coupling[i] = ((const float *)&t.coupling[i])[lane];
            }
    }
}

typedef struct {
    history recent;
    block_aims aims[];
} shrinking;

/* A price, and what it adds to the squared error, as a share of what may be added. */
typedef struct {
    double price, share;
} trial;

static bool search_price(const npk_texture *texture, shrinking *work, uint8_t *blocks,
                         uint8_t *copies, uint32_t count, const npk_image *image) {
    const size_t size = (size_t)count * BLOCK_BYTES;
    uint8_t *plain = memcpy(copies, blocks, size), *tried = copies + size;
    npk_texture_tally before = {0};
    if (!npkt_measure(texture, &before, plain, image))
        return false;
    const double allowed = before.sum_of_squares * ((double)texture->rdo * texture->rdo - 1);
    const double levels_a_degree = texture->unit * (M_PI / 180);
    trial under = {0, 0}, over = {0, 0};
    double price = allowed * levels_a_degree * levels_a_degree / count * 0.05f;
    for (int pass = 0; allowed > 0 && pass < 6 && under.share < 0.96f; pass++) {
        shrink_at(texture, &work->recent, memcpy(tried, plain, size), count, work->aims,
                  (float)price);
        npk_texture_tally after = {0};
        if (!npkt_measure(texture, &after, tried, image))
            return false;
        const double share = (after.sum_of_squares - before.sum_of_squares) / allowed;
        if (share <= 0.9999) /* sums of other bands may round otherwise */
            memcpy(blocks, tried, size), under = (trial){price, share};
        else
            over = (trial){price, share};
        price = over.price > 0 ? under.price + (over.price - under.price) * (0.985 - under.share) /
                                                   (over.share - under.share)
                               : price * (share > 0.25 ? 0.985 / share : 4);
    }
    return true;
}

static bool shrink(const npk_texture *texture, uint8_t *blocks, const npk_image *image) {
    const uint32_t count = groups_of(4, image->width) * groups_of(4, image->height);
    /* Windows has no aligned_alloc. */
    char *room = malloc(63 + sizeof(shrinking) + count * sizeof(block_aims));
    uint8_t *copies = malloc((size_t)2 * count * BLOCK_BYTES);
    bool is_done = room && copies;
    if (is_done) {
        shrinking *work = (shrinking *)(room + -(uintptr_t)room % 64);
        aim_blocks(texture, work->aims, image, count);
        is_done = search_price(texture, work, blocks, copies, count, image);
    }
    free(copies);
    free(room);
    return is_done;
}

#endif
