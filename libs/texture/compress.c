/* The calls that write blocks: a level band by band, and a chain level by level. */
#include <kit/simd/exact.h>

#include <stdlib.h>

#include <core/os/fpstate.h>

#include "plan.h"

/* The layout that libastcenc has for normals: luminance and alpha. */
static bool compress_astc(const npk_texture *texture, uint8_t *blocks, const npk_image *band) {
    const size_t width = band->width;
    float *line = malloc((width + LINE_PADDING) * 3 * sizeof(float));
    float *texels = malloc(width * band->height * 4 * sizeof(float)), *to = texels;
    for (uint32_t y = 0; line && texels && y < band->height; y++) {
        texture->kernels->encode_row(texture, line, band, y);
        for (size_t x = 0; x < width; x++, to += 4) {
            to[0] = to[1] = to[2] = line[3 * x] * 0.5f + 0.5f;
            to[3] = line[3 * x + 1] * 0.5f + 0.5f;
        }
    }
    const bool is_done =
        line && texels && npkt_astc_compress(texture, blocks, texels, band->width, band->height);
    free(texels);
    free(line);
    return is_done;
}

static bool compress_band(const npk_texture *texture, uint8_t *blocks, const npk_image *band) {
    if (texture->format == NPK_FORMAT_ASTC)
        return compress_astc(texture, blocks, band);
    texture->kernels->compress(texture, blocks, band);
    return texture->rdo <= 1 || texture->kernels->shrink(texture, blocks, band);
}

npk_status npk_texture_compress_rows(const npk_texture *texture, void *blocks, size_t size,
                                     const npk_image *band, npk_error *error) {
    npk_image image;
    if (npkt_take_image(&image, band, error) != NPK_OK ||
        npkt_check_blocks(texture, blocks, size, image.width, image.height, 1, error) != NPK_OK)
        return NPK_ERROR_ARGUMENT;
    if (texture->format == NPK_FORMAT_DXT5NM)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "DXT5nm is only read; write BC5");
    const npki_fp_state hosts = npki_fp_enter();
    const bool needs_bands = texture->rdo > 1 || texture->format == NPK_FORMAT_ASTC;
    const uint32_t rows = needs_bands ? npk_texture_band_rows(texture, image.width) : image.height;
    bool is_going = true;
    for (uint32_t y = 0; is_going && y < image.height; y += rows) {
        const npk_image part = band_of(&image, y, rows);
        is_going = compress_band(texture, (uint8_t *)blocks + bytes_before(texture, image.width, y),
                                 &part);
    }
    npki_fp_leave(hosts);
    return npkt_enough_memory(is_going, error);
}

static npk_status compress_mips(const npk_texture *texture, uint8_t *blocks, npk_image level,
                                uint32_t count, npk_error *error) {
    npk_status status = NPK_OK;
    float *previous = NULL;
    for (; status == NPK_OK && count; count--) {
        blocks += bytes_before(texture, level.width, level.height);
        const uint32_t width = next_side(level.width), height = next_side(level.height);
        float *averages = calloc((size_t)width * height, 3 * sizeof(float));
        status = averages ? npk_texture_mip_rows(texture, averages, &level, 0, height, error)
                          : npkt_enough_memory(false, error);
        free(previous);
        previous = averages;
        level =
            (npk_image){sizeof level, width, height, NPK_SAMPLE_AVERAGE, 3, .samples = averages};
        if (status == NPK_OK)
            status = npk_texture_compress_rows(texture, blocks, SIZE_MAX, &level, error);
    }
    free(previous);
    return status;
}

static void add_tally(npk_texture_tally *sum, const npk_texture_tally *more) {
    const npki_fp_state hosts = npki_fp_enter();
    sum->count += more->count;
    sum->invalid += more->invalid;
    sum->out_of_domain += more->out_of_domain;
    sum->behind += more->behind;
    sum->sum += more->sum;
    sum->sum_of_squares += more->sum_of_squares;
    sum->largest = more->largest > sum->largest ? more->largest : sum->largest;
    npki_fp_leave(hosts);
}

npk_status npk_texture_compress(const npk_texture *texture, void *blocks, size_t size,
                                const npk_image *map, uint32_t levels, npk_texture_tally *tally,
                                npk_error *error) {
    npk_image image;
    if (npkt_take_image(&image, map, error) != NPK_OK ||
        npkt_check_blocks(texture, blocks, size, image.width, image.height, levels, error) !=
            NPK_OK)
        return NPK_ERROR_ARGUMENT;
    npk_texture_tally seen = {0};
    npk_status status = npk_texture_compress_rows(texture, blocks, size, map, error);
    if (status == NPK_OK)
        status = npk_texture_measure(texture, &seen, blocks, size, map, error);
    if (tally)
        add_tally(tally, &seen);
    if (status == NPK_OK)
        status = npk_texture_check(texture, &seen, error);
    return status == NPK_OK ? compress_mips(texture, blocks, image, levels - 1, error) : status;
}
