/* The kernels for one instruction set, and the walk over an image's blocks. */
#include <kit/simd/simd.h>

#include <math.h>

#include "fit.h"
#include "quick.h"
#include "rows.h"
#include "shrink.h"

/* Blocks that cannot be fitted where they lie wait in a list until they fill a tile: those at the
 * right edge, and those so steep that they get a second, more careful fit. */
typedef struct {
    npk_texture texture, for_steep;
    npk_image image;
    uint8_t *blocks;
    block_list at_edges, steep;
} walk;

static void scatter_blocks(walk *w, const uint8_t *fitted, block_list *list) {
    for (size_t i = 0; i < list->count; i++)
        memcpy(w->blocks + (size_t)list->at[i] * BLOCK_BYTES, fitted + i * BLOCK_BYTES,
               BLOCK_BYTES);
    list->count = 0;
}

static void fit_steep(walk *w) {
    staged_blocks staged;
    uint8_t fitted[LANES * BLOCK_BYTES];
    const tile_rows rows = gather_blocks(&staged, &w->image, &w->steep);
    fit_tile(&w->for_steep, fitted, &w->image, &rows);
    scatter_blocks(w, fitted, &w->steep);
}

static void add_steep(walk *w, uint32_t block) {
    w->steep.at[w->steep.count++] = block;
    if (w->steep.count == LANES)
        fit_steep(w);
}

/* Fits `count` tiles that lie side by side, and gives each one's lanes that are left to fit_steep.
 */
static void fit_first(const walk *w, uint8_t *to, uint32_t *steep, tile_rows rows, tile_rows below,
                      size_t count) {
    const npk_texture *texture = &w->texture;
    if (texture->effort == NPK_EFFORT_FAST && texture->format == NPK_FORMAT_BC5 &&
        !texture->codec) {
        quick_fit_tiles(texture, to, steep, &w->image, rows, below, count);
        return;
    }
    for (size_t i = 0; i < count; i++, next_tile(&rows, &w->image)) {
        const uint32_t missed = fit_tile(texture, to + i * LANES * BLOCK_BYTES, &w->image, &rows);
        steep[i] = w->for_steep.effort != texture->effort ? missed : 0;
    }
}

static void fit_edges(walk *w) {
    staged_blocks staged;
    uint8_t fitted[LANES * BLOCK_BYTES];
    const block_list list = w->at_edges;
    uint32_t steep;
    const tile_rows rows = gather_blocks(&staged, &w->image, &list);
    fit_first(w, fitted, &steep, rows, rows, 1);
    scatter_blocks(w, fitted, &w->at_edges);
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (steep >> lane & 1 && four_in_lane(lane) < list.count)
            add_steep(w, list.at[four_in_lane(lane)]);
}

/* Rows past the image's last repeat it. */
static tile_rows tile_at(const npk_image *image, uint32_t tiles_before, uint32_t y) {
    tile_rows rows;
    for (uint32_t i = 0; i < 4; i++)
        rows.row[i] = row_of(image, smaller(y + i, image->height - 1)) +
                      texel_size(image) * 4 * LANES * tiles_before;
    return rows;
}

static void fit_in_place(walk *w, uint32_t y, uint32_t block, uint32_t tiles) {
    for (uint32_t done = 0; done < tiles; done += QUICK_TILES_MAX) {
        const uint32_t count = smaller(QUICK_TILES_MAX, tiles - done);
        uint32_t steep[QUICK_TILES_MAX];
        fit_first(w, w->blocks + (size_t)block * BLOCK_BYTES, steep, tile_at(&w->image, done, y),
                  tile_at(&w->image, done, y + 4), count);
        for (uint32_t i = 0; i < count; i++, block += LANES)
            for (uint32_t lanes = steep[i]; lanes; lanes &= lanes - 1)
                add_steep(w, block + four_in_lane((uint32_t)__builtin_ctz(lanes)));
    }
}

static void compress_blocks(const npk_texture *texture, uint8_t *blocks, const npk_image *image) {
    walk w = {.texture = *texture, .for_steep = *texture, .image = *image, .blocks = blocks};
    if (texture->effort == NPK_EFFORT_DEFAULT)
        w.for_steep.effort = NPK_EFFORT_BEST;
    const uint32_t across = groups_of(4, image->width), tiles = image->width / (4 * LANES);
    for (uint32_t y = 0, first = 0; y < image->height; y += 4, first += across) {
        fit_in_place(&w, y, first, tiles);
        for (uint32_t block = first + tiles * LANES; block < first + across; block++) {
            w.at_edges.at[w.at_edges.count++] = block;
            if (w.at_edges.count == LANES)
                fit_edges(&w);
        }
    }
    if (w.at_edges.count)
        fit_edges(&w);
    if (w.steep.count)
        fit_steep(&w);
}

static void compress(const npk_texture *texture, uint8_t *blocks, const npk_image *image) {
    if (texture->block_width > 1) {
        compress_blocks(texture, blocks, image);
        return;
    }
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x += RUN)
            fit_texels(texture, blocks + ((size_t)y * image->width + x) * texture->block_bytes,
                       image, row_of(image, y) + x * texel_size(image),
                       smaller(RUN, image->width - x));
}

const npkt_kernels SIMD_NAME(npkt_kernels) = {SIMD_ISA,   compress,       shrink,     encode_row,
                                              blend_rows, decode_triples, compare_row};
