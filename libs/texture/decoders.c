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

static void bc4_palette(bool is_signed, float palette[8], const uint8_t *half) {
    const int first = level_in(is_signed, half[0]), last = level_in(is_signed, half[1]);
    const int steps = (is_signed ? (int8_t)half[0] > (int8_t)half[1] : first > last) ? 7 : 5;
    palette[6] = -1;
    palette[7] = 1;
    for (int i = 0; i <= steps; i++) {
        const int along = i == 0 ? 0 : i == 1 ? steps : i - 1;
        palette[i] = component(is_signed, first * (steps - along) + last * along,
                               (is_signed ? 127 : 255) * steps);
    }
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

void npkt_half_components(const npk_texture *texture, float components[BLOCK_TEXELS],
                          const uint8_t *half) {
    const bool is_eac = texture->format == NPK_FORMAT_EAC;
    float palette[8];
    uint8_t indices[BLOCK_TEXELS];
    (is_eac ? eac_palette : bc4_palette)(texture->is_signed, palette, half);
    npkt_half_indices(is_eac, indices, half);
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK_TEXELS; i++)
        components[i] = palette[indices[i]];
}

/* BC3's colours: two of 5, 6 and 5 bits, and always two more between them. */
static void green_components(float components[BLOCK_TEXELS], const uint8_t *half) {
    const int first = (half[0] | half[1] << 8) >> 5 & 63, last = (half[2] | half[3] << 8) >> 5 & 63;
    const int thirds[] = {3 * first, 3 * last, 2 * first + last, first + 2 * last};
    for (int i = 0; i < BLOCK_TEXELS; i++)
        components[i] = component(false, thirds[half[4 + i / 4] >> i % 4 * 2 & 3], 3 * 63);
}

static void decode_blocks(const npk_texture *texture, float *components, size_t stride,
                          const uint8_t *block, uint32_t width, uint32_t height) {
    for (uint32_t top = 0; top < height; top += 4)
        for (uint32_t left = 0; left < width; left += 4, block += BLOCK_BYTES) {
            float u[BLOCK_TEXELS], v[BLOCK_TEXELS];
            npkt_half_components(texture, u, block);
            if (texture->format == NPK_FORMAT_DXT5NM)
                green_components(v, block + HALF_BYTES);
            else
                npkt_half_components(texture, v, block + HALF_BYTES);
            const uint32_t rows = smaller(4, height - top), columns = smaller(4, width - left);
            for (uint32_t y = 0; y < rows; y++) {
                float *to = components + ((size_t)(top + y) * width + left) * stride;
                for (uint32_t i = 4 * y; i < 4 * y + columns; i++, to += stride)
                    to[0] = u[i], to[1] = v[i];
            }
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

/* A block that is not valid gives NaN, which becomes 0. */
static float centred(float sample) { return isnan(sample) ? 0 : 2 * sample - 1; }

static bool decode_astc(const npk_texture *texture, float *components, size_t stride,
                        const uint8_t *blocks, uint32_t width, uint32_t height) {
    const uint32_t band = smaller(npk_texture_band_rows(texture, width), height);
    float *texels = malloc((size_t)width * band * 4 * sizeof(float));
    bool is_going = texels != NULL;
    for (uint32_t y = 0; is_going && y < height; y += band) {
        const uint32_t rows = smaller(band, height - y);
        is_going = npkt_astc_decompress(texture, texels, blocks + bytes_before(texture, width, y),
                                        width, rows);
        for (size_t i = 0; is_going && i < (size_t)width * rows; i++, components += stride) {
            components[0] = centred(texels[4 * i]);
            components[1] = centred(texels[4 * i + 3]);
        }
    }
    free(texels);
    return is_going;
}

bool npkt_components(const npk_texture *texture, float *components, size_t stride,
                     const uint8_t *blocks, uint32_t width, uint32_t height) {
    if (texture->format == NPK_FORMAT_ASTC)
        return decode_astc(texture, components, stride, blocks, width, height);
    if (texture->block_width == 1)
        decode_texels(texture, components, stride, blocks, (size_t)width * height);
    else
        decode_blocks(texture, components, stride, blocks, width, height);
    return true;
}
