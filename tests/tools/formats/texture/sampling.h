/* Giving a KTX2 to OpenGL. Each needs a context. */
#ifndef NORMPACK_TESTS_TEXTURE_SAMPLING_H
#define NORMPACK_TESTS_TEXTURE_SAMPLING_H

#include <EGL/egl.h>

#include <tools/conformance/gpu/pass.h>

#include "maps.h"

static inline uint32_t side_of_level(const char *ktx2, size_t offset, uint32_t level) {
    const uint32_t side = word_at(ktx2, offset) >> level;
    return side ? side : 1;
}
static inline uint32_t level_width(const char *ktx2, uint32_t level) {
    return side_of_level(ktx2, 20, level);
}
static inline uint32_t level_height(const char *ktx2, uint32_t level) {
    return side_of_level(ktx2, 24, level);
}

/* Leaves it bound, with every level. */
static inline GLuint upload_ktx2(const char *ktx2) {
    static const GLenum formats[][2] = {
        [16] = {GL_RG8, GL_UNSIGNED_BYTE},   [17] = {GL_RG8_SNORM, GL_BYTE},
        [77] = {GL_RG16, GL_UNSIGNED_SHORT}, [78] = {GL_RG16_SNORM, GL_SHORT},
        [141] = {GL_COMPRESSED_RG_RGTC2},    [142] = {GL_COMPRESSED_SIGNED_RG_RGTC2},
        [155] = {GL_COMPRESSED_RG11_EAC},    [156] = {GL_COMPRESSED_SIGNED_RG11_EAC}};
    const uint32_t vulkan = word_at(ktx2, 12);
    const bool is_astc = vulkan >= COUNT_OF(formats);
    const GLenum format =
        is_astc ? GL_COMPRESSED_RGBA_ASTC_4x4_KHR + (vulkan - 157) / 2 : formats[vulkan][0];
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    ((PFNGLPIXELSTOREIPROC)eglGetProcAddress("glPixelStorei"))(GL_UNPACK_ALIGNMENT, 1);
    for (uint32_t i = 0; i < word_at(ktx2, 40); i++) {
        const GLsizei width = (GLsizei)level_width(ktx2, i),
                      height = (GLsizei)level_height(ktx2, i);
        const char *blocks = ktx2 + level_offset(ktx2, i);
        if (!is_astc && formats[vulkan][1])
            gl.TexImage2D(GL_TEXTURE_2D, (GLint)i, (GLint)format, width, height, 0, GL_RG,
                          formats[vulkan][1], blocks);
        else
            ((PFNGLCOMPRESSEDTEXIMAGE2DPROC)eglGetProcAddress("glCompressedTexImage2D"))(
                GL_TEXTURE_2D, (GLint)i, format, width, height, 0, (GLsizei)level_size(ktx2, i),
                blocks);
    }
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    return texture;
}

/* Draws the vec3 `result` for each texel of a level. It knows `map`, `uv` and `level`. */
static inline normal *draw_level(const char *ktx2, GLuint map, uint32_t level, const char *source,
                                 const char *result) {
    const uint32_t width = level_width(ktx2, level), height = level_height(ktx2, level);
    compile_log log;
    const GLuint program =
        build_program(GL_FRAGMENT_SHADER,
                      scratch_text("#version 330\n%s\nuniform sampler2D map; out vec4 result;\n"
                                   "void main() { vec2 uv = gl_FragCoord.xy / vec2(%u, %u);\n"
                                   "int level = %u; result = vec4(%s, 1); }",
                                   source, width, height, level, result),
                      &log);
    ck_assert_msg(program, "%s", log.text);
    const GLuint target = make_texture(&normal_format, width, height, NULL);
    normal *drawn = scratch((size_t)width * height, sizeof *drawn);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    gl.BindTexture(GL_TEXTURE_2D, map);
    gl.Viewport(0, 0, (GLsizei)width, (GLsizei)height);
    gl.UseProgram(program);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
    gl.BindTexture(GL_TEXTURE_2D, target);
    gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_FLOAT, drawn);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    return drawn;
}

#endif
