/* In place of astc.cc, in a build without libastcenc. No ASTC texture opens then. */
#include "plan.h"

const bool npkt_has_astc = false;

bool npkt_astc_compress(const npk_texture *texture, uint8_t *blocks, float *texels, uint32_t width,
                        uint32_t height) {
    return npkt_astc_decompress(texture, texels, blocks, width, height);
}

bool npkt_astc_decompress(const npk_texture *texture, float *texels, const uint8_t *blocks,
                          uint32_t width, uint32_t height) {
    (void)texture, (void)texels, (void)blocks, (void)width, (void)height;
    return false;
}
