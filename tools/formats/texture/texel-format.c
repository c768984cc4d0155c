#include "texel-format.h"

/* clang-format off */
#define ASTC(width, height, vulkan)                                                                \
    {"ASTC " #width "x" #height, NPK_FORMAT_ASTC, false, width, height, 16, CHANNELS_RA, false,    \
     {vulkan, (vulkan) + 1}, {0}}

static const texel_format formats[] = {
    {"BC5",         NPK_FORMAT_BC5,    false, 4, 4, 16, CHANNELS_RG,  false, {141},      {83, 82}},
    {"signed BC5",  NPK_FORMAT_BC5,    true,  4, 4, 16, CHANNELS_RG,  false, {142},      {84}},
    {"EAC",         NPK_FORMAT_EAC,    false, 4, 4, 16, CHANNELS_RG,  false, {155},      {0}},
    {"signed EAC",  NPK_FORMAT_EAC,    true,  4, 4, 16, CHANNELS_RG,  false, {156},      {0}},
    {"RG8",         NPK_FORMAT_RG8,    false, 1, 1, 2,  CHANNELS_RG,  false, {16, 22},   {49, 48}},
    {"signed RG8",  NPK_FORMAT_RG8,    true,  1, 1, 2,  CHANNELS_RG,  false, {17},       {51}},
    {"RG16",        NPK_FORMAT_RG16,   false, 1, 1, 4,  CHANNELS_RG,  false, {77},       {35}},
    {"signed RG16", NPK_FORMAT_RG16,   true,  1, 1, 4,  CHANNELS_RG,  false, {78},       {37}},
    {"DXT5",        NPK_FORMAT_DXT5NM, false, 4, 4, 16, CHANNELS_AG,  false, {137, 138}, {77, 78, 76}},
    {"RGB8",        0,                 false, 1, 1, 3,  CHANNELS_RGB, false, {23, 29},   {0}},
    {"BGR8",        0,                 false, 1, 1, 3,  CHANNELS_RGB, true,  {30, 36},   {0}},
    {"RGBA8",       0,                 false, 1, 1, 4,  CHANNELS_RGB, false, {37, 43},   {28, 29, 27}},
    {"BGRA8",       0,                 false, 1, 1, 4,  CHANNELS_RGB, true,  {44, 50},   {87, 91, 90}},
    ASTC(4, 4, 157),   ASTC(5, 4, 159),   ASTC(5, 5, 161),   ASTC(6, 5, 163),  ASTC(6, 6, 165),
    ASTC(8, 5, 167),   ASTC(8, 6, 169),   ASTC(8, 8, 171),   ASTC(10, 5, 173), ASTC(10, 6, 175),
    ASTC(10, 8, 177),  ASTC(10, 10, 179), ASTC(12, 10, 181), ASTC(12, 12, 183),
};
/* clang-format on */

const texel_format *vulkan_format(uint32_t number) {
    for (const texel_format *f = formats; number && f < formats + COUNT_OF(formats); f++)
        if (f->vulkan[0] == number || f->vulkan[1] == number)
            return f;
    return NULL;
}

const texel_format *dxgi_format(uint32_t number) {
    for (const texel_format *f = formats; number && f < formats + COUNT_OF(formats); f++)
        if (f->dxgi[0] == number || f->dxgi[1] == number || f->dxgi[2] == number)
            return f;
    return NULL;
}

const texel_format *format_for_options(const npk_texture_options *options) {
    for (const texel_format *f = formats; f < formats + COUNT_OF(formats); f++)
        if (f->format == options->format && f->is_signed == (options->flags & NPK_TEXTURE_SIGNED) &&
            (!options->block_width ||
             (f->block_width == options->block_width && f->block_height == options->block_height)))
            return f;
    return NULL;
}

npk_texture_options options_for_format(const texel_format *format) {
    const bool is_astc = format->format == NPK_FORMAT_ASTC;
    return (npk_texture_options){.size = sizeof(npk_texture_options),
                                 .format = format->format,
                                 .flags = format->is_signed ? NPK_TEXTURE_SIGNED : 0,
                                 .block_width = is_astc ? format->block_width : 0,
                                 .block_height = is_astc ? format->block_height : 0};
}

uint64_t bytes_of_image(const texel_format *format, image_size size) {
    const uint64_t columns = (size.width + format->block_width - 1u) / format->block_width;
    return columns * ((size.height + format->block_height - 1u) / format->block_height) *
           format->block_bytes;
}
