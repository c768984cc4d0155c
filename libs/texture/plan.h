/* An open texture's insides, and what the files of the library call in each other. */
#ifndef NORMPACK_TEXTURE_PLAN_H
#define NORMPACK_TEXTURE_PLAN_H

#include <stdbool.h>

#include <normpack/texture.h>

/* A half is the 8 bytes that hold one component of a BC5 or EAC block. */
enum { BLOCK_TEXELS = 16, HALF_BYTES = 8, BLOCK_BYTES = 16 };

typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));

/* The most rows that one row of a mip averages. */
enum { TAPS_MAX = 5 };

typedef struct {
    uint32_t count, at[TAPS_MAX];
    float weight[TAPS_MAX];
} npkt_taps;

/* The work for one instruction set. A line is a row of three floats a texel, with room for
 * LINE_PADDING texels more. Images have been through npkt_take_image. */
enum { LINE_PADDING = 16 };

typedef struct {
    uint32_t isa;
    /* Every format but ASTC, without `rdo`. */
    void (*compress)(const npk_texture *, uint8_t *blocks, const npk_image *);
    /* Makes compressed blocks repeat. False if out of memory. */
    bool (*shrink)(const npk_texture *, uint8_t *blocks, const npk_image *);
    void (*encode_row)(const npk_texture *, float *line, const npk_image *, uint32_t y);
    void (*blend_rows)(const npk_texture *, float *line, const npk_image *, const npkt_taps *);
    /* Components to normals, in place. It needs no padding. */
    void (*decode)(const npk_texture *, float *triples, size_t count);
    void (*compare_row)(const npk_texture *, npk_texture_tally *, const float *component_line,
                        const npk_image *, uint32_t y);
} npkt_kernels;

struct npk_texture {
    const npk_codec *codec; /* NULL for plain x and y */
    const npkt_kernels *kernels;
    uint32_t format, effort;
    uint32_t block_width, block_height, block_bytes; /* 1x1 if the format has no blocks */
    bool is_signed, wraps;
    float rdo;
    /* A component c is stored as the level c * unit + middle, from lowest to highest. */
    float unit, middle, lowest, highest;
    /* The facing axis and its sign; the domain along that axis; and whether only the hemisphere
     * that it faces can be filtered. */
    uint32_t axis;
    float facing, z_min, z_max;
    bool filters_only_front;
};

static inline size_t sample_size(const npk_image *image) {
    return image->type == NPK_SAMPLE_U8 ? 1 : image->type == NPK_SAMPLE_U16 ? 2 : sizeof(float);
}

static inline size_t texel_size(const npk_image *image) {
    return image->channels * sample_size(image);
}

static inline const char *row_of(const npk_image *image, uint32_t y) {
    return image->rows ? (const char *)image->rows[y]
                       : (const char *)image->samples + (ptrdiff_t)y * image->row_stride;
}

static inline uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t groups_of(uint32_t size, uint32_t count) {
    return (count + size - 1) / size;
}
static inline uint32_t next_side(uint32_t side) { return side > 1 ? side / 2 : 1; }

/* The bytes before row `y`, which starts a row of blocks or ends the level. */
static inline size_t bytes_before(const npk_texture *texture, uint32_t width, uint32_t y) {
    return (size_t)groups_of(texture->block_width, width) * groups_of(texture->block_height, y) *
           texture->block_bytes;
}

/* Up to `count` rows from row `y`, as an image of their own. */
static inline npk_image band_of(const npk_image *image, uint32_t y, uint32_t count) {
    npk_image band = *image;
    band.height = smaller(count, image->height - y);
    if (image->rows)
        band.rows += y;
    else
        band.samples = row_of(image, y);
    return band;
}

#ifdef __cplusplus
extern "C" {
#endif

/* Describes a failure in `error`, if there is one, and returns `status`. */
npk_status npkt_fail(npk_error *error, npk_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline npk_status npkt_enough_memory(bool is_enough, npk_error *error) {
    return is_enough ? NPK_OK : npkt_fail(error, NPK_ERROR_MEMORY, "out of memory");
}

/* Checks the host's image, and copies it with its stride filled in. */
npk_status npkt_take_image(npk_image *ours, const npk_image *given, npk_error *error);

/* Checks that there is a texture, and that `size` bytes hold these levels of it. */
npk_status npkt_check_blocks(const npk_texture *texture, const void *blocks, size_t size,
                             uint32_t width, uint32_t height, uint32_t levels, npk_error *error);

/* A half's 3-bit indices, in the order of its texels' rows; and its components, to every `stride`
 * floats in rows that are `pitch` floats apart. */
void npkt_half_indices(bool is_eac, uint8_t indices[BLOCK_TEXELS], const uint8_t *half);
void npkt_half_components(const npk_texture *texture, float *to, size_t stride, size_t pitch,
                          const uint8_t *half);

/* What each of EAC's 16 tables adds, in steps, for the indices 4 to 7. For those from 0 to 3 it
 * takes away one step more. */
extern const float npkt_eac_steps[4][16];

/* The calls below are false if they run out of memory. Components go to the first two of every
 * three floats. */
bool npkt_components(const npk_texture *texture, float *triples, const uint8_t *blocks,
                     uint32_t width, uint32_t height);
bool npkt_texels(const npk_texture *texture, float *texels, const uint8_t *blocks, uint32_t width,
                 uint32_t height);
bool npkt_measure(const npk_texture *texture, npk_texture_tally *tally, const uint8_t *blocks,
                  const npk_image *image);

/* astc.cc, or astc-absent.c. A texel is four floats from 0 to 1. */
extern const bool npkt_has_astc;
bool npkt_astc_compress(const npk_texture *texture, uint8_t *blocks, float *texels, uint32_t width,
                        uint32_t height);
bool npkt_astc_decompress(const npk_texture *texture, float *texels, const uint8_t *blocks,
                          uint32_t width, uint32_t height);

#ifdef __cplusplus
}
#endif

#endif
