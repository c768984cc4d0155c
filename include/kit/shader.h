/* A built-in codec's shader extension. The build embeds plugins/NAME/NAME.glsl, and names the
 * result in BUILTIN_SHADER. A codec that has tables for it, or refuses some widths, first defines
 * BUILTIN_SHADER_PREPARE as its npk_shader.prepare. */
#ifndef NORMPACK_KIT_SHADER_H
#define NORMPACK_KIT_SHADER_H

#include <normpack/shader.h>

#ifndef BUILTIN_SHADER_PREPARE
#define BUILTIN_SHADER_PREPARE NULL
#endif

/* NULL in a build that embeds none. */
static inline const npk_shader *builtin_shader(void) {
    static const unsigned char source[] = {
#ifdef BUILTIN_SHADER
#include BUILTIN_SHADER
#endif
        0};
    static const npk_shader shader = {sizeof shader, (const char *)source, BUILTIN_SHADER_PREPARE};
    return *source ? &shader : NULL;
}

#endif
