/* From blocks to components, as the Khronos Data Format Specification has it. Each is one division
 * of two integers, so it is the float nearest to the specification's value. This never changes. */
#include <kit/simd/exact.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plan.h"

_Alignas(64) const float npkt_eac_steps[4][16] = {
    {2, 2, 1, 1, 2, 2, 3, 2, 1, 1, 1, 1, 2, 0, 3, 2},
    {5, 6, 4, 3, 5, 6, 6, 4, 5, 4, 3, 4, 3, 1, 5, 4},
    {8, 9, 7, 5, 7, 8, 7, 7, 7, 7, 7, 6, 6, 2, 7, 6},
    {14, 12, 12, 12, 11, 10, 10, 10, 9, 9, 9, 9, 9, 9, 8, 8},
};

static int clamped(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* The component at `level`, where `top` is the level of 1. */
static float component(bool is_signed, int level, int top) {
    return (float)(is_signed ? clamped(level, -top, top) : 2 * clamped(level, 0, top) - top) /
           (float)top;
}

static int level_in(bool is_signed, uint8_t byte) {
    return is_signed ? clamped((int8_t)byte, -127, 127) : byte;
}

/* Whole numbers of this size are exact in floats. */
static void bc4_palette(bool is_signed, float palette[8], const uint8_t *half) {
    static const float ways[2][8] = {{0, 5, 1, 2, 3, 4}, {0, 7, 1, 2, 3, 4, 5, 6}};
    const bool has_eight = is_signed ? (int8_t)half[0] > (int8_t)half[1] : half[0] > half[1];
    const int first = is_signed ? level_in(true, half[0]) : 2 * half[0] - 255;
    const int last = is_signed ? level_in(true, half[1]) : 2 * half[1] - 255;
    const int steps = has_eight ? 7 : 5, top = (is_signed ? 127 : 255) * steps;
    for (int i = 0; i < 8; i += 4)
        *(four_floats *)(palette + i) =
            ((float)(first * steps) +
             *(const four_floats *)(ways[has_eight] + i) * (float)(last - first)) /
            (float)top;
    if (!has_eight)
        palette[6] = -1, palette[7] = 1;
}

static void eac_palette(bool is_signed, float palette[8], const uint8_t *half) {
    const int base = 8 * level_in(is_signed, half[0]) + (is_signed ? 0 : 4);
    const int step = half[1] >> 4 ? 8 * (half[1] >> 4) : 1, top = is_signed ? 1023 : 2047;
    for (int i = 0; i < 4; i++) {
        const int steps = (int)npkt_eac_steps[i][half[1] & 15];
        palette[i] = component(is_signed, base - (steps + 1) * step, top);
        palette[i + 4] = component(is_signed, base + steps * step, top);
    }
}

/* EAC's are big-endian, and run down the columns. */
static inline unsigned index_in(bool is_eac, uint64_t half, int texel) {
    return (is_eac ? __builtin_bswap64(half) >> (45 - texel % 4 * 12 - texel / 4 * 3)
                   : half >> (16 + 3 * texel)) &
           7;
}

void npkt_half_indices(bool is_eac, uint8_t indices[BLOCK_TEXELS], const uint8_t *half) {
    uint64_t bits;
    memcpy(&bits, half, sizeof bits);
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK_TEXELS; i++)
        indices[i] = (uint8_t)index_in(is_eac, bits, i);
}

/* To every `stride` floats, in rows that are `pitch` floats apart. */
static inline __attribute__((always_inline)) void decode_half(bool is_eac, bool is_signed,
                                                              float *to, size_t stride,
                                                              size_t pitch, const uint8_t *half) {
    float palette[8];
    (is_eac ? eac_palette : bc4_palette)(is_signed, palette, half);
    uint64_t bits;
    memcpy(&bits, half, sizeof bits);
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK_TEXELS; i++)
        to[(size_t)(i / 4) * pitch + (size_t)(i % 4) * stride] = palette[index_in(is_eac, bits, i)];
}

void npkt_half_components(const npk_texture *texture, float *to, size_t stride, size_t pitch,
                          const uint8_t *half) {
    if (texture->format == NPK_FORMAT_EAC)
        decode_half(true, texture->is_signed, to, stride, pitch, half);
    else
        decode_half(false, texture->is_signed, to, stride, pitch, half);
}

/* One channel of BC3's colours: two of 5, 6 and 5 bits, and always two more between them. */
static void colour_components(float *to, size_t stride, size_t pitch, const uint8_t *half,
                              int shift, int top) {
    const int first = (half[0] | half[1] << 8) >> shift & top;
    const int last = (half[2] | half[3] << 8) >> shift & top;
    const int thirds[] = {3 * first, 3 * last, 2 * first + last, first + 2 * last};
    for (size_t i = 0; i < BLOCK_TEXELS; i++)
        to[i / 4 * pitch + i % 4 * stride] =
            component(false, thirds[half[4 + i / 4] >> i % 4 * 2 & 3], 3 * top);
}

/* With a stride of 4, DXT5nm gives all its channels in their places. */
static void decode_block(const npk_texture *texture, float *to, size_t stride, size_t pitch,
                         const uint8_t *block) {
    const bool is_dxt = texture->format == NPK_FORMAT_DXT5NM, has_all = is_dxt && stride == 4;
    npkt_half_components(texture, has_all ? to + 3 : to, stride, pitch, block);
    if (is_dxt)
        colour_components(to + 1, stride, pitch, block + HALF_BYTES, 5, 63);
    else
        npkt_half_components(texture, to + 1, stride, pitch, block + HALF_BYTES);
    if (has_all) {
        colour_components(to, stride, pitch, block + HALF_BYTES, 11, 31);
        colour_components(to + 2, stride, pitch, block + HALF_BYTES, 0, 31);
    }
}

static void decode_blocks(const npk_texture *texture, float *components, size_t stride,
                          const uint8_t *block, uint32_t width, uint32_t height) {
    const size_t pitch = width * stride;
    for (uint32_t top = 0; top < height; top += 4)
        for (uint32_t left = 0; left < width; left += 4, block += BLOCK_BYTES) {
            float *to = components + top * pitch + left * stride;
            const uint32_t rows = smaller(4, height - top), columns = smaller(4, width - left);
            if (rows * columns == BLOCK_TEXELS) {
                decode_block(texture, to, stride, pitch, block);
                continue;
            }
            float whole[BLOCK_TEXELS * 4] = {0};
            decode_block(texture, whole, stride, 4 * stride, block);
            for (size_t y = 0; y < rows; y++)
                memcpy(to + y * pitch, whole + y * 4 * stride, columns * stride * sizeof(float));
        }
}

static void decode_texels(const npk_texture *texture, float *components, size_t stride,
                          const uint8_t *at, size_t count) {
    const bool is_signed = texture->is_signed, is_wide = texture->format == NPK_FORMAT_RG16;
    for (size_t i = 0; i < 2 * count; i++, at += 1 + is_wide) {
        const int bits = is_wide ? at[0] | at[1] << 8 : at[0];
        const int level = !is_signed ? bits : is_wide ? (int16_t)bits : (int8_t)bits;
        components[i / 2 * stride + i % 2] = component(is_signed, level, (int)texture->highest);
    }
}

static void decode_level(const npk_texture *texture, float *components, size_t stride,
                         const uint8_t *blocks, uint32_t width, uint32_t height) {
    if (texture->block_width == 1)
        decode_texels(texture, components, stride, blocks, (size_t)width * height);
    else
        decode_blocks(texture, components, stride, blocks, width, height);
}

bool npkt_texels(const npk_texture *texture, float *texels, const uint8_t *blocks, uint32_t width,
                 uint32_t height) {
    float *const end = texels + (size_t)4 * width * height;
    if (texture->format == NPK_FORMAT_ASTC) {
        if (!npkt_astc_decompress(texture, texels, blocks, width, height))
            return false;
        /* libastcenc gives NaN for a block that is not valid, and a GPU gives magenta. */
        for (float *texel = texels; texel < end; texel += 4)
            if (isnan(texel[0] + texel[1] + texel[2] + texel[3]))
                *(four_floats *)texel = (four_floats){1, 0, 1, 1};
        return true;
    }
    decode_level(texture, texels, 4, blocks, width, height);
    for (float *texel = texels; texel < end; texel += 4) {
        if (texture->format != NPK_FORMAT_DXT5NM)
            texel[2] = texture->is_signed ? 0 : -1, texel[3] = 1;
        if (!texture->is_signed)
            *(four_floats *)texel = *(four_floats *)texel * 0.5f + 0.5f;
    }
    return true;
}

bool npkt_components(const npk_texture *texture, float *triples, const uint8_t *blocks,
                     uint32_t width, uint32_t height) {
    if (texture->format != NPK_FORMAT_ASTC) {
        decode_level(texture, triples, 3, blocks, width, height);
        return true;
    }
    const uint32_t band = smaller(npk_texture_band_rows(texture, width), height);
    float *texels = malloc((size_t)width * band * 4 * sizeof(float));
    bool is_going = texels != NULL;
    for (uint32_t y = 0; is_going && y < height; y += band) {
        const uint32_t rows = smaller(band, height - y);
        is_going =
            npkt_texels(texture, texels, blocks + bytes_before(texture, width, y), width, rows);
        for (size_t i = 0; is_going && i < (size_t)width * rows; i++, triples += 3)
            triples[0] = 2 * texels[4 * i] - 1, triples[1] = 2 * texels[4 * i + 3] - 1;
    }
    free(texels);
    return is_going;
}
