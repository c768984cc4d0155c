/* A tile is LANES blocks, one in each lane: what they should hold, and how much each miss costs. */
#ifndef NORMPACK_TEXTURE_TILE_H
#define NORMPACK_TEXTURE_TILE_H

#include <kit/simd/pairs.h>

#include "texels.h"

typedef struct {
    v3 normals[BLOCK_TEXELS];
    vf target[2][BLOCK_TEXELS]; /* each component's level, unrounded */
    /* Missing the targets by (a, b) turns the normal by the root of
     * weight[0] a² + 2 coupling a b + weight[1] b², but for a constant factor. */
    vf weight[2][BLOCK_TEXELS], coupling[BLOCK_TEXELS];
} tile;

/* The 4 rows of 4 * LANES texels of a tile's blocks, side by side. */
typedef struct {
    const char *row[4];
} tile_rows;

SIMD_INLINE void next_tile(tile_rows *rows, const npk_image *image) {
    UNROLLED
    for (int i = 0; i < 4; i++)
        rows->row[i] += texel_size(image) * 4 * LANES;
}

/* Some blocks from anywhere in an image, each by its number. */
typedef struct {
    uint32_t count, at[LANES];
} block_list;

typedef struct {
    float room[4][4 * LANES * 4];
} staged_blocks;

SIMD_INLINE void copy_rows(staged_blocks *staged, size_t at, const npk_image *image, uint32_t x,
                           uint32_t y, size_t size) {
    for (uint32_t row = 0; row < 4; row++) {
        const char *from = row_of(image, smaller(y + row, image->height - 1));
        char *to = (char *)staged->room[row] + 4 * at * size;
        if (x + 4 <= image->width)
            memcpy(to, from + x * size, 4 * size);
        else
            for (uint32_t i = 0; i < 4; i++)
                memcpy(to + i * size, from + smaller(x + i, image->width - 1) * size, size);
    }
}

/* Texels past the image's edge repeat it, and spare lanes repeat the last block. */
static tile_rows gather_blocks(staged_blocks *staged, const npk_image *image,
                               const block_list *list) {
    const uint32_t across = groups_of(4, image->width);
    const size_t size = texel_size(image);
    for (uint32_t i = 0; i < LANES; i++) {
        const uint32_t block = list->at[smaller(i, list->count - 1)];
        const uint32_t x = block % across * 4, y = block / across * 4;
        size == 3   ? copy_rows(staged, i, image, x, y, 3)
        : size == 4 ? copy_rows(staged, i, image, x, y, 4)
                    : copy_rows(staged, i, image, x, y, size);
    }
    return (tile_rows){{(char *)staged->room[0], (char *)staged->room[1], (char *)staged->room[2],
                        (char *)staged->room[3]}};
}

static void read_blocks(const npk_texture *texture, v3 normals[BLOCK_TEXELS],
                        const npk_image *image, const tile_rows *rows) {
    for (int y = 0; y < 4; y++, normals += 4) {
        v3 *n = normals;
        read_texels(texture, n, image, rows->row[y], 4 * LANES, false);
        vf xs[] = {n[0].x, n[1].x, n[2].x, n[3].x}, ys[] = {n[0].y, n[1].y, n[2].y, n[3].y};
        vf zs[] = {n[0].z, n[1].z, n[2].z, n[3].z};
        transpose_fours(xs);
        transpose_fours(ys);
        transpose_fours(zs);
        UNROLLED
        for (int x = 0; x < 4; x++)
            n[x] = (v3){xs[x], ys[x], zs[x]};
    }
}

/* Each lane's block is its four words. */
SIMD_INLINE void store_blocks(uint8_t *to, const vu words[4]) {
    vf blocks[] = {vf_from_bits(words[0]), vf_from_bits(words[1]), vf_from_bits(words[2]),
                   vf_from_bits(words[3])};
    transpose_fours(blocks);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        memcpy(to + i * sizeof(vf), &blocks[i], sizeof(vf));
}

SIMD_INLINE vf level_of(const npk_texture *texture, vf component) {
    return component * texture->unit + texture->middle;
}

SIMD_INLINE vf component_of(const npk_texture *texture, vf level) {
    return (level - texture->middle) * (1 / texture->unit);
}

SIMD_INLINE vf v3_dot(v3 a, v3 b) { return (a.x * b.x + a.y * b.y) + a.z * b.z; }

/* How the normals move with one component, over a small step towards the middle. */
static void slopes_along(const npk_texture *texture, v3 *slopes, const tile *t,
                         const v3 *components, int which) {
    vf factor[BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const v3 c = components[i];
        const vu sign = vf_sign_bit(which ? c.y : c.x);
        const vf step = vf_flip(vf_splat(-1.0f / 128), sign);
        slopes[i] = which ? two(c.x, c.y + step) : two(c.x + step, c.y);
        factor[i] = vf_flip(vf_splat(-128), sign);
    }
    decode_texels(texture, slopes, BLOCK_TEXELS);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const v3 n = t->normals[i];
        slopes[i] =
            v3_scale((v3){slopes[i].x - n.x, slopes[i].y - n.y, slopes[i].z - n.z}, factor[i]);
    }
}

/* The weights are bounded, since a stranger's codec may be flat or jump anywhere. */
static void weigh_by_codec(const npk_texture *texture, tile *t, const v3 *components) {
    v3 u[BLOCK_TEXELS], v[BLOCK_TEXELS];
    slopes_along(texture, u, t, components, 0);
    slopes_along(texture, v, t, components, 1);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        t->weight[0][i] = vf_clamp(vf_nan_to_zero(v3_length2(u[i])), 0x1p-10f, 0x1p17f);
        t->weight[1][i] = vf_clamp(vf_nan_to_zero(v3_length2(v[i])), 0x1p-10f, 0x1p17f);
        t->coupling[i] = vf_clamp(vf_nan_to_zero(v3_dot(u[i], v[i])), -0x1p17f, 0x1p17f);
    }
}

static void aim(const npk_texture *texture, tile *t, const npk_image *image,
                const tile_rows *rows) {
    v3 components[BLOCK_TEXELS];
    read_blocks(texture, t->normals, image, rows);
    encode_texels(texture, components, t->normals, BLOCK_TEXELS);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        t->target[0][i] = level_of(texture, components[i].x);
        t->target[1][i] = level_of(texture, components[i].y);
    }
    if (texture->codec) {
        weigh_by_codec(texture, t, components);
        return;
    }
    /* The slope of z is infinite at the rim, but not over the length of a real miss. */
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const v3 n = t->normals[i];
        const vf steepness = 1.0f / (n.z * n.z + 0.02f), x = n.x * steepness;
        t->weight[0][i] = 1.0f + n.x * x;
        t->weight[1][i] = 1.0f + n.y * n.y * steepness;
        t->coupling[i] = n.y * x;
    }
}

/* For each texel, the two neighbours in a palette that its target lies between: their components,
 * and the first one's place in rising order. */
typedef struct {
    vf side[2][BLOCK_TEXELS];
    vi rank[BLOCK_TEXELS];
} brackets;

/* In a palette of `steps` even steps from `low` to `high`. */
static void bracket_evenly(const npk_texture *texture, brackets *b, const vf *target, vf low,
                           vf high, vf steps) {
    const vf first = component_of(texture, low), per_level = steps / (high - low);
    const vf step = (high - low) / (steps * texture->unit), last = steps - 1.0f;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        b->rank[i] = vf_truncate(vf_min(vf_max((target[i] - low) * per_level, vf_splat(0)), last));
        b->side[0][i] = first + vf_from_int(b->rank[i]) * step;
        b->side[1][i] = b->side[0][i] + step;
    }
}

/* Settles each rank, and side[0], by which of the four pairs of sides decodes nearest, and gives
 * each texel's squared distance from that. */
static void choose_sides(const npk_texture *texture, brackets b[2], vf *misses, const tile *t) {
    vf errors[4][BLOCK_TEXELS];
    for (int pair = 0; texture->codec && pair < 4; pair++) {
        v3 decoded[BLOCK_TEXELS];
        for (int i = 0; i < BLOCK_TEXELS; i++)
            decoded[i] = two(b[0].side[pair % 2][i], b[1].side[pair / 2][i]);
        decode_texels(texture, decoded, BLOCK_TEXELS);
        for (int i = 0; i < BLOCK_TEXELS; i++)
            errors[pair][i] = v3_distance2(decoded[i], t->normals[i]);
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        vf e[4];
#pragma GCC unroll 4
        for (int pair = 0; pair < 4; pair++) {
            const vf x = b[0].side[pair % 2][i], y = b[1].side[pair / 2][i];
            e[pair] =
                texture->codec
                    ? errors[pair][i]
                    : v3_distance2((v3){x, y, vf_sqrt(vf_max(1.0f - x * x - y * y, vf_splat(0)))},
                                   t->normals[i]);
        }
        const vf lower = vf_min(e[0], e[1]), upper = vf_min(e[2], e[3]);
        const vm v_rises = vf_less(upper, lower);
        const vm u_rises = vf_less(vf_select(v_rises, e[3], e[1]), vf_select(v_rises, e[2], e[0]));
        b[0].rank[i] = vi_add_one_if(u_rises, b[0].rank[i]);
        b[1].rank[i] = vi_add_one_if(v_rises, b[1].rank[i]);
        b[0].side[0][i] = vf_select(u_rises, b[0].side[1][i], b[0].side[0][i]);
        b[1].side[0][i] = vf_select(v_rises, b[1].side[1][i], b[1].side[0][i]);
        misses[i] = vf_min(lower, upper);
    }
}

#endif
