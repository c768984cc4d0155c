/* The module of the texture encoder. */
#include <normpack/texture.h>

#include "export.h"

npk_status EXPORT(texture_open)(npk_texture **texture, const npk_codec *codec, uint32_t format,
                                uint32_t flags, uint32_t effort, float rdo, npk_error *error) {
    const npk_texture_options options = {
        .size = sizeof options, .format = format, .flags = flags, .effort = effort, .rdo = rdo};
    return npk_texture_open(texture, codec, &options, error);
}

npk_status EXPORT(texture_compress)(const npk_texture *texture, void *blocks, size_t size,
                                    const void *samples, uint32_t width, uint32_t height,
                                    uint32_t type, uint32_t channels, uint32_t flags,
                                    uint32_t levels, npk_texture_tally *tally, npk_error *error) {
    const npk_image map = {.size = sizeof map,
                           .width = width,
                           .height = height,
                           .type = type,
                           .channels = channels,
                           .flags = flags,
                           .samples = samples};
    return npk_texture_compress(texture, blocks, size, &map, levels, tally, error);
}
