/* Filling in wrapper.glsl for one open codec. */
#ifndef NORMPACK_SHADER_WRAPPER_H
#define NORMPACK_SHADER_WRAPPER_H

#include "buffer.h"
#include "target.h"

void npks_add_wrapper(npks_buffer *to, const npk_codec *codec, npks_target target, bool is_c);

#endif
