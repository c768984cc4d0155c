/* Compiling shaders, and running one over an array. All of it needs a context. */
#ifndef NORMPACK_CHECK_GPU_PASS_H
#define NORMPACK_CHECK_GPU_PASS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "context.h"

typedef struct {
    const char *name;
    GLint internal;
    GLenum layout, type; /* in memory */
    uint32_t size;       /* bytes in memory */
    uint32_t channel_bits;
} texel_format;

extern const texel_format code_format, normal_format; /* a uint32_t, and three floats */
const texel_format *target_format(uint32_t target);   /* of an NPK_TARGET_* */

/* Leaves it bound. `texels` may be NULL. */
GLuint make_texture(const texel_format *format, size_t width, size_t height, const void *texels);

/* The first complaint, and the line of source that it names. */
typedef struct {
    char text[600];
} compile_log;

/* Both take a whole source, and return 0 if it does not compile. A fragment shader's program gets
 * a vertex shader of the same #version that covers the viewport. */
GLuint compile_shader(GLenum stage, const char *source, compile_log *log);
GLuint build_program(GLenum stage, const char *source, compile_log *log);

/* Arrays travel as images of this width, so their lengths are multiples of it. */
enum { PASS_WIDTH = 1024 };

typedef struct {
    const texel_format *format;
    void *texels;
} layer;

/* Draws `to`, with `from` on texture unit 0. False if the GPU cannot draw to that format. */
bool run_pass(GLuint program, layer from, layer to, size_t count);

#endif
