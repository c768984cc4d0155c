/* Hands out the shader and the golden vectors, if the Makefile found their files. */
#include <string.h>

#include <normpack/shader.h>

static const void *find_extension(const void *state, const char *id) {
    (void)state, (void)id;
#ifdef HAVE_SHADER
    static const unsigned char source[] = {
#include "shader.inc"
        0};
    static const npk_shader shader = {sizeof shader, (const char *)source, NULL};
    if (strcmp(id, NPK_EXTENSION_SHADER) == 0)
        return &shader;
#endif
#ifdef HAVE_GOLDEN
#include "golden.inc"
    if (strcmp(id, NPK_EXTENSION_GOLDEN) == 0)
        return &golden;
#endif
    return NULL;
}
