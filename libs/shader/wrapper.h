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
} npks_form;

void npks_add_wrapper(npks_buffer *to, const npks_form *form);

#endif
