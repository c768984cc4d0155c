/* Normal maps as GPU textures: mips, and block compression that minimizes the angle. Hosts link
 * libnormpack-texture (pkg-config: normpack-texture).
 *
 *     npk_texture *texture;
 *     const npk_texture_options options = {.size = sizeof options, .format = NPK_FORMAT_BC5};
 *     const npk_image map = {.size = sizeof map, .width = 512, .height = 512,
 *                            .type = NPK_SAMPLE_U8, .channels = 4, .samples = pixels};
 *     if (npk_texture_open(&texture, NULL, &options, &error) != NPK_OK)
 *         return complain(error.message);
 *     const uint32_t levels = npk_texture_levels(512, 512);
 *     const size_t size = npk_texture_size(texture, 512, 512, levels);
 *     void *blocks = malloc(size);
 *     if (npk_texture_compress(texture, blocks, size, &map, levels, NULL, &error) != NPK_OK)
 *         return complain(error.message);
 *
 * A texel holds a codec's two components, each from -1 to 1: as they are in a signed format, and
 * else as c / 2 + 1 / 2. Blocks run from left to right, then from the first row to the last, with
 * no padding, as GPUs, DDS and KTX2 take them. They need no alignment.
 *
 * Decoding follows each format's specification, and never changes. The encoder's choices may
 * improve in any release. Within one, the bytes are the same on every machine and instruction set,
 * however the rows are shared out; those of ASTC depend on libastcenc's release too.
 *
 * What normpack.h says of threads, printing and the floating-point state holds here too: any number
 * of threads may share an npk_texture, and the library starts none. A call takes up to 48 KiB of
 * stack, besides its codec's. One with a status fails with NPK_ERROR_ARGUMENT, before any write,
 * for a NULL pointer, a bad image or a buffer that is too small; or with NPK_ERROR_MEMORY. Valid
 * C99 and C++. Since 1.2.
 */
#ifndef NORMPACK_TEXTURE_H
#define NORMPACK_TEXTURE_H

#include "normpack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The library was built without libastcenc. */
#define NPK_ERROR_NO_FORMAT 110
/* Too much of a map lies outside its codec's domain. */
#define NPK_ERROR_DOMAIN 111

/* ---- Opening ----------------------------------------------------------------------------------
 */

/* The first three have blocks of 16 bytes, which cover 4x4 texels unless ASTC is given a size. */
#define NPK_FORMAT_BC5 1u
#define NPK_FORMAT_EAC 2u  /* RG11 */
#define NPK_FORMAT_ASTC 3u /* linear LDR, with the components in red and alpha; never signed */
#define NPK_FORMAT_RG8 4u
#define NPK_FORMAT_RG16 5u /* little-endian */
/* BC3, with the components in alpha and green. It is only decompressed, and never signed. */
#define NPK_FORMAT_DXT5NM 6u

#define NPK_EFFORT_DEFAULT 0u
#define NPK_EFFORT_FAST 1u
#define NPK_EFFORT_BEST 2u

/* The format's snorm form. A block of flat texels comes back exactly, if the codec gives flat the
 * components (0, 0). Integer samples have no zero, so a texel whose x and y are each one of the two
 * middle values, such as 127 and 128, then counts as flat. */
#define NPK_TEXTURE_SIGNED 0x1u
/* The map tiles, so its mips take in the opposite edge. Otherwise the edge is repeated. */
#define NPK_TEXTURE_WRAP 0x2u

/* Zero it, set `size` to its sizeof, then set what you need. */
typedef struct npk_texture_options {
    uint32_t size;
    uint32_t format; /* NPK_FORMAT_* */
    uint32_t flags;  /* NPK_TEXTURE_* */
    uint32_t effort; /* NPK_EFFORT_* */
    /* For ASTC, one of its sizes from 4x4 to 12x12; both 0 means 4x4. For the others, 0. */
    uint32_t block_width, block_height;
    /* For BC5 and EAC, a factor from 1 to 100; 0 means 1. Blocks are made to repeat, for a smaller
     * file after zstd or deflate, while each level's RMS angle grows by at most this factor. */
    float rdo;
    /* The NPK_ISA_* allowed besides scalar. 0 means the codec's, or without one the machine's. */
    uint32_t isas;
} npk_texture_options;

typedef struct npk_texture npk_texture;

/* With `codec` NULL the components are plain x and y, and z is rebuilt: what every engine reads,
 * and the same bytes as with "naive:facing=+z". A codec must stay open while the texture is used.
 * Only its formula, facing and domain matter, and not its bits. One that is not filterable, or has
 * other than two components within -1 and 1, is NPK_ERROR_SPEC. Also fails with
 * NPK_ERROR_NO_FORMAT. On failure *texture is NULL. */
NPK_API npk_status npk_texture_open(npk_texture **texture, const npk_codec *codec,
                                    const npk_texture_options *options, npk_error *error);

/* NULL does nothing. */
NPK_API void npk_texture_close(npk_texture *texture);

/* The most texels along a side. */
#define NPK_TEXTURE_SIDE_MAX 65536u

/* The levels of a full chain, down to 1x1. Each side of the next level is half, rounded down, and
 * at least 1. */
NPK_API uint32_t npk_texture_levels(uint32_t width, uint32_t height);

/* The bytes of the first `levels` levels together. 0 for NULL, if a side is 0 or too long, if there
 * are not so many levels, or if a size_t cannot hold the result. */
NPK_API size_t npk_texture_size(const npk_texture *texture, uint32_t width, uint32_t height,
                                uint32_t levels);

/* ---- Maps -------------------------------------------------------------------------------------
 */

/* Samples are aligned, in the machine's byte order. Integers span -1 to 1, as a map's pixels do. */
#define NPK_SAMPLE_U8 1u
#define NPK_SAMPLE_U16 2u
#define NPK_SAMPLE_FLOAT 3u /* the coordinates themselves, not colours from 0 to 1 */
/* The floats of npk_texture_mip_rows. Their length counts in the next level. */
#define NPK_SAMPLE_AVERAGE 4u

#define NPK_IMAGE_FLIP_Y 0x1u /* negates y, between DirectX's convention and OpenGL's */
#define NPK_IMAGE_BGR 0x2u    /* z comes first and x third */

/* Texels of any length are normalized. One that is zero, NaN or infinite counts as the facing axis,
 * and one outside the codec's domain is moved to its edge. Zero it, then set `size`. */
typedef struct npk_image {
    uint32_t size;
    uint32_t width, height;
    uint32_t type;        /* NPK_SAMPLE_* */
    uint32_t channels;    /* 3 for x, y and z; 4 with one that is ignored; 2 with z rebuilt */
    uint32_t flags;       /* NPK_IMAGE_* */
    const void *samples;  /* the first row */
    ptrdiff_t row_stride; /* in bytes, and may be negative; 0 means tightly packed */
    /* In place of those two: where each row starts. Only those that a call reads must be valid, so
     * a huge map can pass through a little memory. */
    const void *const *rows;
} npk_image;

/* What a comparison of blocks with their map found. Zero it first; each call adds to it. Threads do
 * not share a tally: give each band its own, and add them up in order for the same sums. */
typedef struct npk_texture_tally {
    uint64_t count;         /* texels seen */
    uint64_t invalid;       /* zero, NaN or infinite */
    uint64_t out_of_domain; /* by more than 8-bit rounding explains */
    uint64_t behind;        /* inside the domain, but where the codec cannot be filtered */
    /* Of the angle in degrees from each normalized texel to its decoded normal. The mean is
     * sum / count, and the RMS is sqrt(sum_of_squares / count). */
    double sum, sum_of_squares, largest;
    uint64_t reserved[9];
} npk_texture_tally;

/* ---- A whole map ------------------------------------------------------------------------------
 */

/* Writes the first `levels` levels, largest first, into the `size` bytes at `blocks`, and adds the
 * first level to `tally`, which may be NULL. It is the calls of the next part, on one thread: so an
 * object-space map fails with NPK_ERROR_DOMAIN, unless the codec can hold it. */
NPK_API npk_status npk_texture_compress(const npk_texture *texture, void *blocks, size_t size,
                                        const npk_image *map, uint32_t levels,
                                        npk_texture_tally *tally, npk_error *error);

/* One level, from any encoder, to width * height unit normals of three floats. Any bytes give
 * finite normals. Whole rows of blocks may be passed as a level of their own. */
NPK_API npk_status npk_texture_decompress(const npk_texture *texture, float *normals,
                                          const void *blocks, size_t size, uint32_t width,
                                          uint32_t height, npk_error *error);

/* The same, to the four floats that a sampler gives for each texel: from 0 to 1, or if signed from
 * -1 to 1. A format of two channels has 0 in blue and 1 in alpha. */
NPK_API npk_status npk_texture_texels(const npk_texture *texture, float *texels, const void *blocks,
                                      size_t size, uint32_t width, uint32_t height,
                                      npk_error *error);

/* ---- By rows, for the host's threads ----------------------------------------------------------
 *
 * A band is some rows of a level, passed as an image of their own. Its blocks lie
 * npk_texture_size(texture, width, its first row, 1) bytes into the level's. */

/* The rows of a band that is worth a call: a multiple of the block's height. A level gives the same
 * bytes whole as cut at multiples of this, or without `rdo` at any row of blocks. */
NPK_API uint32_t npk_texture_band_rows(const npk_texture *texture, uint32_t width);

/* Compresses a band or a level, and refuses no texel. BC5, EAC, RG8 and RG16 allocate nothing
 * without `rdo`. */
NPK_API npk_status npk_texture_compress_rows(const npk_texture *texture, void *blocks, size_t size,
                                             const npk_image *band, npk_error *error);

/* Compares the blocks of a band or a level, from any encoder, with its texels. */
NPK_API npk_status npk_texture_measure(const npk_texture *texture, npk_texture_tally *tally,
                                       const void *blocks, size_t size, const npk_image *band,
                                       npk_error *error);

/* Takes the tally of a whole map. Fails with NPK_ERROR_DOMAIN if over 1% is out of the domain. */
NPK_API npk_status npk_texture_check(const npk_texture *texture, const npk_texture_tally *tally,
                                     npk_error *error);

/* Writes `count` rows of the level after `level`, from row `first`: three floats a texel, tightly
 * packed, to pass on as NPK_SAMPLE_AVERAGE. They average unit vectors under a tent that reaches to
 * the centres of the neighbouring texels. `level` is whole, but row y reads only its rows from
 * 2y - 1 to 2y + 3, wrapped or clamped. */
NPK_API npk_status npk_texture_mip_rows(const npk_texture *texture, float *averages,
                                        const npk_image *level, uint32_t first, uint32_t count,
                                        npk_error *error);

#ifdef __cplusplus
}
#endif

#endif
