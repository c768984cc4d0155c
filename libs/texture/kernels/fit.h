/* Fitting a tile by the angle: each component's palette by a weighted search, and then both indices
 * of each texel together. */
#ifndef NORMPACK_TEXTURE_FIT_H
#define NORMPACK_TEXTURE_FIT_H

#include "bc5.h"
#include "eac.h"

static palette search_half(const npk_texture *texture, const vf *target, const vf *weight) {
    return (texture->format == NPK_FORMAT_EAC ? search_eac : search_bc5)(texture, target, weight);
}

static vf choose_indices(const npk_texture *texture, brackets b[2], const tile *t,
                         const palette p[2]) {
    for (int c = 0; c < 2; c++)
        if (texture->format == NPK_FORMAT_EAC)
            bracket_eac(texture, &b[c], t->target[c], p[c]);
        else
            bracket_evenly(texture, &b[c], t->target[c], p[c].first, p[c].second, p[c].kind);
    return choose_sides(texture, b, t);
}

/* Searches each palette again, for targets that make up for what the other component misses. */
static void refine(const npk_texture *texture, brackets b[2], const tile *t, palette p[2],
                   vf error) {
    for (int round = 0; round < 2; round++) {
        const int c = round % 2, other = 1 - c;
        vf moved[BLOCK_TEXELS];
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            const vf miss = level_of(texture, b[other].side[0][i]) - t->target[other][i];
            moved[i] = vf_clamp(t->target[c][i] - miss * t->coupling[i] / t->weight[c][i],
                                texture->lowest, texture->highest);
        }
        const palette before = p[c];
        p[c] = search_half(texture, moved, t->weight[c]);
        p[c] = palette_select(vf_less(choose_indices(texture, b, t, p), error), p[c], before);
        error = choose_indices(texture, b, t, p);
    }
}

static void fit_tile(const npk_texture *texture, uint8_t *blocks, const npk_image *image,
                     const tile_rows *rows) {
    tile t;
    aim(texture, &t, image, rows);
    palette p[2];
    for (int c = 0; c < 2; c++)
        p[c] = search_half(texture, t.target[c], t.weight[c]);
    brackets b[2];
    const vf error = choose_indices(texture, b, &t, p);
    if (texture->effort == NPK_EFFORT_BEST)
        refine(texture, b, &t, p, error);
    vu words[4];
    for (size_t c = 0; c < 2; c++)
        (texture->format == NPK_FORMAT_EAC ? pack_eac : pack_bc5)(words + 2 * c, p[c], b[c].rank);
    store_blocks(blocks, words);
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
    choose_sides(texture, b, &t);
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
