/* Fitting a tile by the angle: each component's palette by a weighted search, and then both indices
 * of each texel together. */
#ifndef NORMPACK_TEXTURE_FIT_H
#define NORMPACK_TEXTURE_FIT_H

#include "bc5.h"
#include "eac.h"

static palette search_half(const npk_texture *texture, const vf *target, const vf *weight) {
    return (texture->format == NPK_FORMAT_EAC ? search_eac : search_bc5)(texture, target, weight);
}

/* Both halves' palettes, the indices that suit them, and each texel's squared distance then. */
typedef struct {
    palette palettes[2];
    brackets chosen[2];
    vf misses[BLOCK_TEXELS];
} fit;

static void choose_indices(const npk_texture *texture, fit *f, const tile *t) {
    for (int c = 0; c < 2; c++) {
        const palette p = f->palettes[c];
        if (texture->format == NPK_FORMAT_EAC)
            bracket_eac(texture, &f->chosen[c], t->target[c], p);
        else
            bracket_evenly(texture, &f->chosen[c], t->target[c], p.first, p.second, p.kind);
    }
    choose_sides(texture, f->chosen, f->misses, t);
}

/* The squared distance at 8 degrees. Such a miss shows, and so counts double. */
#define GLARING_MISS 0.02f

SIMD_INLINE vf emphasis(vf miss) { return 1.0f + miss * (1 / GLARING_MISS); }

static vf cost_of(const fit *f) {
    vf cost = vf_splat(0);
    for (int i = 0; i < BLOCK_TEXELS; i++)
        cost += f->misses[i] * emphasis(f->misses[i]);
    return cost;
}

/* Searches a palette again, for targets that make up for what the other component misses. */
static void refine(const npk_texture *texture, fit *f, const tile *t, int c) {
    vf target[BLOCK_TEXELS], weight[BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const vf miss = level_of(texture, f->chosen[1 - c].side[0][i]) - t->target[1 - c][i];
        target[i] = vf_clamp(t->target[c][i] - miss * t->coupling[i] / t->weight[c][i],
                             texture->lowest, texture->highest);
        weight[i] = t->weight[c][i] * emphasis(f->misses[i]);
    }
    const palette before = f->palettes[c];
    const vf cost = cost_of(f);
    f->palettes[c] = search_half(texture, target, weight);
    choose_indices(texture, f, t);
    f->palettes[c] = palette_select(vf_less(cost_of(f), cost), f->palettes[c], before);
    choose_indices(texture, f, t);
}

/* Returns the lanes that have a glaring miss. */
static uint32_t fit_tile(const npk_texture *texture, uint8_t *blocks, const npk_image *image,
                         const tile_rows *rows) {
    tile t;
    aim(texture, &t, image, rows);
    fit f;
    for (int c = 0; c < 2; c++)
        f.palettes[c] = search_half(texture, t.target[c], t.weight[c]);
    choose_indices(texture, &f, &t);
    for (int c = 0; texture->effort == NPK_EFFORT_BEST && c < 2; c++)
        refine(texture, &f, &t, c);
    vu words[4];
    for (size_t c = 0; c < 2; c++)
        (texture->format == NPK_FORMAT_EAC ? pack_eac : pack_bc5)(words + 2 * c, f.palettes[c],
                                                                  f.chosen[c].rank);
    store_blocks(blocks, words);
    vf worst = f.misses[0];
    for (int i = 1; i < BLOCK_TEXELS; i++)
        worst = vf_max(worst, f.misses[i]);
    return vm_bits(vf_less(vf_splat(GLARING_MISS), worst));
}

/* RG8 and RG16 have one palette for all, so any RUN texels of a row make a tile. */
static void fit_texels(const npk_texture *texture, uint8_t *to, const npk_image *image,
                       const char *from, uint32_t count) {
    tile t;
    v3 components[RUN_VECTORS];
    read_texels(texture, t.normals, image, from, count, false);
    for (uint32_t i = vectors_for(count); i < RUN_VECTORS; i++)
        t.normals[i] = t.normals[0];
    encode_texels(texture, components, t.normals, RUN_VECTORS);
    brackets b[2];
    const vf lowest = vf_splat(texture->lowest), highest = vf_splat(texture->highest);
    for (int c = 0; c < 2; c++) {
        for (int i = 0; i < RUN_VECTORS; i++)
            t.target[c][i] = level_of(texture, c ? components[i].y : components[i].x);
        bracket_evenly(texture, &b[c], t.target[c], lowest, highest, highest - lowest);
    }
    vf misses[RUN_VECTORS];
    choose_sides(texture, b, misses, &t);
    uint8_t texels[RUN * 4];
    for (size_t i = 0; i < RUN_VECTORS; i++) {
        const vu u = (vu)(b[0].rank[i] + vf_round(lowest)),
                 v = (vu)(b[1].rank[i] + vf_round(lowest));
        const vp both = vp_of_lows(u, v);
        if (texture->format == NPK_FORMAT_RG8)
            vu_store_u16(texels + 2 * i * LANES, (u & 255) | (v & 255) << 8);
        else
            memcpy(texels + 4 * i * LANES, &both, sizeof both);
    }
    memcpy(to, texels, count * texture->block_bytes);
}

#endif
