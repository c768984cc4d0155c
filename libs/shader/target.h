/* The render target that holds a codec's codes. */
#ifndef NORMPACK_SHADER_TARGET_H
#define NORMPACK_SHADER_TARGET_H

#include <stdbool.h>

#include <normpack/shader.h>

typedef struct {
    uint32_t format; /* NPK_TARGET_* */
    const char *name;
    bool holds_fields;        /* one in each channel; else it holds bytes, or ten bits each */
    uint32_t shared_channels; /* 0, or the code is in so many of RGB10_A2's: 2 or 3 */
} npks_target;

npks_target npks_target_of(const npk_instance *instance);
npks_target npks_shared_target(const npk_codec *codec);

/* The bits that a code uses. */
uint32_t npks_code_mask(const npk_codec *codec);

#endif
