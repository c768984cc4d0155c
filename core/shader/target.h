/* The render target that holds a codec's codes. */
#ifndef NORMPACK_SHADER_TARGET_H
#define NORMPACK_SHADER_TARGET_H

#include <stdbool.h>

#include <normpack/shader.h>

typedef struct {
    uint32_t format; /* NPK_TARGET_* */
    const char *name;
    bool holds_fields; /* one in each channel; else it holds bytes */
} npks_target;

npks_target npks_target_of(const npk_instance *instance);

#endif
