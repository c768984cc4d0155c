/* ASTC, through libastcenc, whose header is C++. Nothing here needs C++'s run time. */
#define ASTCENC_DYNAMIC_LIBRARY
#include <astcenc.h>

#include "plan.h"

const bool npkt_has_astc = true;

static const astcenc_swizzle as_they_are = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B,
                                            ASTCENC_SWZ_A};

/* Each call has its own, so that threads share nothing. */
static astcenc_context *new_context(const npk_texture *texture, unsigned flags) {
    const float quality = texture->effort == NPK_EFFORT_FAST   ? ASTCENC_PRE_FAST
                          : texture->effort == NPK_EFFORT_BEST ? ASTCENC_PRE_THOROUGH
                                                               : ASTCENC_PRE_MEDIUM;
    astcenc_config config;
    astcenc_context *context = nullptr;
    if (astcenc_config_init(ASTCENC_PRF_LDR, texture->block_width, texture->block_height, 1,
                            quality, flags, &config) != ASTCENC_SUCCESS ||
        astcenc_context_alloc(&config, 1, &context) != ASTCENC_SUCCESS)
        return nullptr;
    return context;
}

bool npkt_astc_compress(const npk_texture *texture, uint8_t *blocks, float *texels, uint32_t width,
                        uint32_t height) {
    astcenc_context *context =
        new_context(texture, ASTCENC_FLG_MAP_NORMAL | ASTCENC_FLG_SELF_DECOMPRESS_ONLY);
    void *slice = texels;
    astcenc_image image = {width, height, 1, ASTCENC_TYPE_F32, &slice};
    const bool is_done = context && astcenc_compress_image(context, &image, &as_they_are, blocks,
                                                           bytes_before(texture, width, height),
                                                           0) == ASTCENC_SUCCESS;
    astcenc_context_free(context);
    return is_done;
}

bool npkt_astc_decompress(const npk_texture *texture, float *texels, const uint8_t *blocks,
                          uint32_t width, uint32_t height) {
    astcenc_context *context = new_context(texture, ASTCENC_FLG_DECOMPRESS_ONLY);
    void *slice = texels;
    astcenc_image image = {width, height, 1, ASTCENC_TYPE_F32, &slice};
    const bool is_done =
        context && astcenc_decompress_image(context, blocks, bytes_before(texture, width, height),
                                            &image, &as_they_are, 0) == ASTCENC_SUCCESS;
    astcenc_context_free(context);
    return is_done;
}
