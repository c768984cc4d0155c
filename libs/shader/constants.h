/* The constants that go ahead of a plugin's source: the spec's options, and its own tables. */
#ifndef NORMPACK_SHADER_CONSTANTS_H
#define NORMPACK_SHADER_CONSTANTS_H

#include <libs/shader/tree/buffer.h>

void npks_add_options(npks_buffer *to, const npk_codec *codec);
npk_status npks_add_tables(npks_buffer *to, const npk_codec *codec, const npk_shader *shader,
                           npk_error *error);

#endif
