/* Filling in wrapper.glsl and frame.glsl for one open codec. */
#ifndef NORMPACK_SHADER_WRAPPER_H
#define NORMPACK_SHADER_WRAPPER_H

#include "target.h"
#include <libs/shader/tree/buffer.h>

typedef struct {
    const npk_codec *codec;
    npks_target target;
    uint32_t tangent_bits; /* 0 for no frames */
    bool is_c;
    const char *texture; /* for a texture's decoder alone: the components of a `texel` */
} npks_form;

void npks_add_wrapper(npks_buffer *to, const npks_form *form);

/* The spare code as the target's channels hold it, each from 0 to `top`. */
typedef struct {
    uint32_t channels; /* 0 if there is no spare code, or the target cannot hold it */
    uint32_t top, levels[4];
} npks_spare_texel;

npks_spare_texel npks_spare_texel_of(const npks_form *form);

#endif
