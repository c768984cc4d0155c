/* The calls that read blocks: to texels, to normals, and to their errors. */
#include <kit/simd/exact.h>

#include <stdlib.h>

#include <core/os/fpstate.h>

#include "plan.h"

static npk_status read_level(const npk_texture *texture, float *floats, bool as_normals,
                             const void *blocks, size_t size, uint32_t width, uint32_t height,
                             npk_error *error) {
    if (!floats)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "the output must not be NULL");
    if (npkt_check_blocks(texture, blocks, size, width, height, 1, error) != NPK_OK)
        return NPK_ERROR_ARGUMENT;
    const npki_fp_state hosts = npki_fp_enter();
    const bool is_done =
        (as_normals ? npkt_components : npkt_texels)(texture, floats, blocks, width, height);
    if (is_done && as_normals)
        texture->kernels->decode(texture, floats, (size_t)width * height);
    npki_fp_leave(hosts);
    return npkt_enough_memory(is_done, error);
}

npk_status npk_texture_texels(const npk_texture *texture, float *texels, const void *blocks,
                              size_t size, uint32_t width, uint32_t height, npk_error *error) {
    return read_level(texture, texels, false, blocks, size, width, height, error);
}

npk_status npk_texture_decompress(const npk_texture *texture, float *normals, const void *blocks,
                                  size_t size, uint32_t width, uint32_t height, npk_error *error) {
    return read_level(texture, normals, true, blocks, size, width, height, error);
}

bool npkt_measure(const npk_texture *texture, npk_texture_tally *tally, const uint8_t *blocks,
                  const npk_image *image) {
    const uint32_t width = image->width, height = image->height;
    /* A row of blocks stays in the cache, but libastcenc is slow to start. */
    const uint32_t band = texture->format == NPK_FORMAT_ASTC ? npk_texture_band_rows(texture, width)
                                                             : texture->block_height;
    float *lines = calloc((size_t)width * smaller(band, height) + LINE_PADDING, 3 * sizeof(float));
    bool is_going = lines != NULL;
    for (uint32_t top = 0; is_going && top < height; top += band) {
        const uint32_t rows = smaller(band, height - top);
        is_going = npkt_components(texture, lines, blocks + bytes_before(texture, width, top),
                                   width, rows);
        for (uint32_t y = 0; is_going && y < rows; y++)
            texture->kernels->compare_row(texture, tally, lines + (size_t)3 * width * y, image,
                                          top + y);
    }
    free(lines);
    return is_going;
}

npk_status npk_texture_measure(const npk_texture *texture, npk_texture_tally *tally,
                               const void *blocks, size_t size, const npk_image *band,
                               npk_error *error) {
    if (!tally)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "the tally must not be NULL");
    npk_image image;
    if (npkt_take_image(&image, band, error) != NPK_OK ||
        npkt_check_blocks(texture, blocks, size, image.width, image.height, 1, error) != NPK_OK)
        return NPK_ERROR_ARGUMENT;
    const npki_fp_state hosts = npki_fp_enter();
    const bool is_done = npkt_measure(texture, tally, blocks, &image);
    npki_fp_leave(hosts);
    return npkt_enough_memory(is_done, error);
}

npk_status npk_texture_check(const npk_texture *texture, const npk_texture_tally *tally,
                             npk_error *error) {
    if (!texture || !tally)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "texture and tally must not be NULL");
    if (tally->out_of_domain <= tally->count / 100)
        return NPK_OK;
    return npkt_fail(error, NPK_ERROR_DOMAIN,
                     "%llu of %llu texels point where %s cannot, as in an object-space map, which "
                     "needs a codec for the whole sphere",
                     (unsigned long long)tally->out_of_domain, (unsigned long long)tally->count,
                     texture->codec ? npk_codec_spec(texture->codec) : "plain x and y");
}
