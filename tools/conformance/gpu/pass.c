#include "pass.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>
#include <tools/base/support.h>

const texel_format code_format = {"R32UI", GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, 32};
const texel_format normal_format = {"RGBA32F", GL_RGBA32F, GL_RGB, GL_FLOAT, 12, 32};

const texel_format *target_format(uint32_t target) {
#define TARGET(name, ...) [NPK_TARGET_##name] = { #name, GL_##name, __VA_ARGS__ }
    static const texel_format formats[] = {
        TARGET(R8, GL_RED, GL_UNSIGNED_BYTE, 1, 8),
        TARGET(RG8, GL_RG, GL_UNSIGNED_BYTE, 2, 8),
        TARGET(RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 8),
        TARGET(RG16, GL_RG, GL_UNSIGNED_SHORT, 4, 16),
        TARGET(RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4, 10),
        TARGET(RG8_SNORM, GL_RG, GL_BYTE, 2, 8),
        TARGET(RGBA8_SNORM, GL_RGBA, GL_BYTE, 4, 8),
        TARGET(RG16_SNORM, GL_RG, GL_SHORT, 4, 16),
        TARGET(RG16F, GL_RG, GL_HALF_FLOAT, 4, 16),
    };
    return &formats[target];
}

GLuint make_texture(const texel_format *format, size_t width, size_t height, const void *texels) {
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format->internal, (GLsizei)width, (GLsizei)height, 0,
                  format->layout, format->type, texels);
    return texture;
}

/* Line numbers count through the whole source, which the author never sees: quote the line. A log
 * places it after the string's number, as "0:12" or "0(12)". */
static void explain(compile_log *log, const char *complaints, const char *source) {
    const char *error = strstr(complaints, "error");
    const char *first = error ? error : complaints;
    while (first > complaints && first[-1] != '\n')
        first--;
    const char *place = first + strcspn(first, "0");
    const unsigned long line = *place && place[1] ? strtoul(place + 2, NULL, 10) : 0;
    for (unsigned long i = 1; i < line && strchr(source, '\n'); i++)
        source = strchr(source, '\n') + 1;
    source += strspn(source, " \t");
    snprintf(log->text, sizeof log->text, line ? "%.*s, in: %.*s" : "%.*s",
             (int)strcspn(first, "\n"), first, (int)strcspn(source, "\n"), source);
}

GLuint compile_shader(GLenum stage, const char *source, compile_log *log) {
    const GLuint shader = gl.CreateShader(stage);
    GLint compiled = 0;
    gl.ShaderSource(shader, 1, &source, NULL);
    gl.CompileShader(shader);
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return shader;
    char complaints[4096] = "";
    gl.GetShaderInfoLog(shader, sizeof complaints, NULL, complaints);
    explain(log, complaints, source);
    gl.DeleteShader(shader);
    return 0;
}

static bool attach(GLuint program, GLenum stage, const char *source, compile_log *log) {
    const GLuint shader = compile_shader(stage, source, log);
    if (shader)
        gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
    return shader;
}

GLuint build_program(GLenum stage, const char *source, compile_log *log) {
    const GLuint program = gl.CreateProgram();
    char *triangle = text_of("%.*s\nvoid main() {\n"
                             "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                             "    gl_Position = vec4(corner * 4.0 - 1.0, 0.0, 1.0);\n}\n",
                             (int)strcspn(source, "\n"), source);
    GLint linked = 0;
    if (attach(program, stage, source, log) &&
        (stage != GL_FRAGMENT_SHADER || attach(program, GL_VERTEX_SHADER, triangle, log))) {
        gl.LinkProgram(program);
        gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
        gl.GetProgramInfoLog(program, sizeof log->text, NULL, log->text);
        log->text[strcspn(log->text, "\n")] = '\0';
    }
    free(triangle);
    if (!linked)
        gl.DeleteProgram(program);
    return linked ? program : 0;
}

bool run_pass(GLuint program, layer from, layer to, size_t count) {
    const size_t height = count / PASS_WIDTH;
    const GLuint target = make_texture(to.format, PASS_WIDTH, height, NULL);
    const GLuint input = make_texture(from.format, PASS_WIDTH, height, from.texels);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    const bool can_draw = gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (can_draw) {
        gl.Viewport(0, 0, PASS_WIDTH, (GLsizei)height);
        gl.UseProgram(program);
        gl.DrawArrays(GL_TRIANGLES, 0, 3);
        /* glReadPixels would clamp negative snorm values. */
        gl.BindTexture(GL_TEXTURE_2D, target);
        gl.GetTexImage(GL_TEXTURE_2D, 0, to.format->layout, to.format->type, to.texels);
    }
    gl.DeleteTextures(2, (GLuint[]){target, input});
    return gl.GetError() == GL_NO_ERROR && can_draw;
}
