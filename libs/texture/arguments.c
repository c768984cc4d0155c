/* Sizes, and checking what the host passes. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "plan.h"

npk_status npkt_fail(npk_error *error, npk_status status, const char *format, ...) {
    if (error) {
        *error = (npk_error){.status = status};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

uint32_t npk_texture_levels(uint32_t width, uint32_t height) {
    uint32_t levels = 1;
    for (uint32_t sides = width | height; sides > 1; sides /= 2)
        levels++;
    return levels;
}

static bool is_side(uint32_t texels) { return texels && texels <= NPK_TEXTURE_SIDE_MAX; }

size_t npk_texture_size(const npk_texture *texture, uint32_t width, uint32_t height,
                        uint32_t levels) {
    if (!texture || !is_side(width) || !is_side(height) ||
        levels > npk_texture_levels(width, height))
        return 0;
    uint64_t size = 0;
    for (; levels; levels--, width = next_side(width), height = next_side(height))
        size +=
            (uint64_t)bytes_before(texture, width, 1) * groups_of(texture->block_height, height);
    return (size_t)size == size ? (size_t)size : 0;
}

/* Each band starts anew what `rdo` may repeat, and what libastcenc must set up. */
uint32_t npk_texture_band_rows(const npk_texture *texture, uint32_t width) {
    const uint32_t texels =
        texture->rdo > 1 || texture->format == NPK_FORMAT_ASTC ? 1 << 18 : 1 << 16;
    const uint32_t rows = groups_of(is_side(width) ? width : NPK_TEXTURE_SIDE_MAX, texels);
    return groups_of(texture->block_height, rows) * texture->block_height;
}

static npk_status check_sides(uint32_t width, uint32_t height, npk_error *error) {
    if (is_side(width) && is_side(height))
        return NPK_OK;
    return npkt_fail(error, NPK_ERROR_ARGUMENT, "a texture has 1 to %u texels a side, not %ux%u",
                     NPK_TEXTURE_SIDE_MAX, width, height);
}

npk_status npkt_check_blocks(const npk_texture *texture, const void *blocks, size_t size,
                             uint32_t width, uint32_t height, uint32_t levels, npk_error *error) {
    if (!texture || !blocks)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "texture and blocks must not be NULL");
    if (check_sides(width, height, error) != NPK_OK)
        return NPK_ERROR_ARGUMENT;
    if (!levels || levels > npk_texture_levels(width, height))
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "%ux%u texels have 1 to %u levels, not %u",
                         width, height, npk_texture_levels(width, height), levels);
    const size_t needed = npk_texture_size(texture, width, height, levels);
    if (!needed || size < needed)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "%llu bytes are too few for %ux%u texels",
                         (unsigned long long)size, width, height);
    return NPK_OK;
}

static const char *fault_of(const npk_image *image) {
    if (image->type < NPK_SAMPLE_U8 || image->type > NPK_SAMPLE_AVERAGE)
        return "type must be an NPK_SAMPLE_*";
    if (image->channels < 2 || image->channels > 4)
        return "channels must be 2, 3 or 4";
    if (image->flags & ~(NPK_IMAGE_FLIP_Y | (image->channels > 2 ? NPK_IMAGE_BGR : 0)))
        return "flags must be NPK_IMAGE_*, and NPK_IMAGE_BGR needs three channels";
    if (!image->rows == !image->samples)
        return "samples or rows must be set, and not both";
    if (((uintptr_t)image->samples | (uintptr_t)image->row_stride) % sample_size(image))
        return "samples and row stride must be aligned for their type";
    const ptrdiff_t row = (ptrdiff_t)(image->width * texel_size(image));
    if (image->row_stride && -row < image->row_stride && image->row_stride < row)
        return "row stride, which is in bytes, must not be less than a row";
    return NULL;
}

npk_status npkt_take_image(npk_image *ours, const npk_image *given, npk_error *error) {
    *ours = (npk_image){0};
    if (!given || !NPK_HAS(npk_image, given, rows))
        return npkt_fail(error, NPK_ERROR_ARGUMENT,
                         "the image must not be NULL, and needs its size");
    *ours = *given;
    if (check_sides(ours->width, ours->height, error) != NPK_OK)
        return NPK_ERROR_ARGUMENT;
    const char *fault = fault_of(ours);
    if (fault)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "the image's %s", fault);
    if (!ours->row_stride)
        ours->row_stride = (ptrdiff_t)(ours->width * texel_size(ours));
    return NPK_OK;
}
