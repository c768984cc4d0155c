/* The formats of texels that a texture may have, with their numbers in each container. */
#ifndef NORMPACK_FORMATS_TEXEL_FORMAT_H
#define NORMPACK_FORMATS_TEXEL_FORMAT_H

#include <normpack/texture.h>

#include <tools/formats/io/input.h>

typedef struct {
    const char *name;
    uint32_t format; /* NPK_FORMAT_*; or 0 for a byte a channel, which is only read */
    bool is_signed;
    uint8_t block_width, block_height, block_bytes;
    channels channels; /* where x and y usually are */
    bool is_bgr;
    /* Its own number; then those of forms with the same bytes, such as sRGB; then 0. */
    uint16_t vulkan[2], dxgi[3];
} texel_format;

/* Each is NULL if there is none. */
const texel_format *vulkan_format(uint32_t number);
const texel_format *dxgi_format(uint32_t number);
const texel_format *format_for_options(const npk_texture_options *options);

npk_texture_options options_for_format(const texel_format *format);

static inline image_size size_of_level(image_size base, uint32_t level) {
    const uint32_t width = base.width >> level, height = base.height >> level;
    return (image_size){width ? width : 1, height ? height : 1};
}

uint64_t bytes_of_image(const texel_format *format, image_size size);

#endif
