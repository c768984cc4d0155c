#include "es3.h"

#include <stdlib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <normpack/shader.h>
#include <tools/conformance/gpu/pass.h>

/* clang-format off */
#define MORE_FUNCTIONS(X)                                                                          \
    X(ActiveTexture, ACTIVETEXTURE) X(BlendColor, BLENDCOLOR) X(BlendFunc, BLENDFUNC)              \
    X(Enable, ENABLE) X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D)                                \
    X(GetUniformLocation, GETUNIFORMLOCATION) X(ReadPixels, READPIXELS) X(Uniform1i, UNIFORM1I)   \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) X(VertexAttribPointer, VERTEXATTRIBPOINTER) \
    X(DisableVertexAttribArray, DISABLEVERTEXATTRIBARRAY)
/* clang-format on */

gl_functions gl;
static struct { MORE_FUNCTIONS(GL_MEMBER) } es;

static bool start_on(EGLDeviceEXT device) {
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    return eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_ES_API) &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version));
}

static void start(void) {
    if (gl.GetString)
        return;
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1); /* or it gives 3.2 */
    EGLDeviceEXT devices[16];
    EGLint count = 0, tried = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(16, devices, &count);
    while (tried < count && !start_on(devices[tried]))
        tried++;
#define LOAD(table, name, upper) table.name = (PFNGL##upper##PROC)eglGetProcAddress("gl" #name);
#define LOAD_GL(name, upper) LOAD(gl, name, upper)
#define LOAD_ES(name, upper) LOAD(es, name, upper)
    GL_FUNCTIONS(LOAD_GL)
    MORE_FUNCTIONS(LOAD_ES)
    ck_assert_msg(tried < count, "no EGL device offers OpenGL ES 3");
    assert_contains((const char *)gl.GetString(GL_VERSION), "OpenGL ES 3.");
    GLuint framebuffer;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.Disable(GL_DITHER);
}

static bool is_integer(gpu_form form) { return strstr(form.target, "UI"); }

static const texel_format *format_of(gpu_form form) {
    static const texel_format short_code = {"R16UI",           GL_R16UI, GL_RED_INTEGER,
                                            GL_UNSIGNED_SHORT, 2,        16};
    if (is_integer(form))
        return strcmp(form.target, short_code.name) == 0 ? &short_code : &code_format;
    uint32_t target = NPK_TARGET_R8;
    while (target < NPK_TARGET_RG16F && strcmp(target_format(target)->name, form.target) != 0)
        target++;
    ck_assert_str_eq(target_format(target)->name, form.target);
    return target_format(target);
}

/* Compiling is most of the time, and many questions have the same answer. */
static GLuint program_of(const char *source) {
    static struct {
        const char *source;
        GLuint program;
    } known[256];
    size_t i = 0;
    while (known[i].source && strcmp(known[i].source, source) != 0)
        i++;
    compile_log log = {""};
    if (!known[i].source)
        known[i].program = build_program(GL_FRAGMENT_SHADER, source, &log);
    ck_assert_msg(known[i].program && i + 1 < COUNT_OF(known), "%s", log.text);
    known[i].source = source;
    return known[i].program;
}

/* The body sets `result` from `a` and `b`, the texels of the two textures. */
typedef struct {
    const char *sampler, *result_type, *body;
    GLuint from[2], to;
} pass;

static void aim_at(GLuint target, size_t count) {
    es.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    ck_assert_uint_eq(gl.CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    gl.Viewport(0, 0, ES3_ROW, (GLsizei)(count / ES3_ROW));
}

static void draw(gpu_form form, pass job, size_t count) {
    const GLuint program = program_of(
        scratch_text("#version 300 es\n%s\nuniform highp %s first, second;\nout %s result;\n"
                     "#define a texelFetch(first, ivec2(gl_FragCoord.xy), 0)\n"
                     "#define b texelFetch(second, ivec2(gl_FragCoord.xy), 0)\n"
                     "void main() { result = %s; }\n",
                     form.snippet, job.sampler, job.result_type, job.body));
    gl.UseProgram(program);
    es.Uniform1i(es.GetUniformLocation(program, "second"), 1);
    for (GLenum unit = 2; unit-- > 0;) {
        es.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, job.from[unit]);
    }
    aim_at(job.to, count);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

static GLuint texture_of(const texel_format *format, const void *texels, size_t count) {
    return make_texture(format, ES3_ROW, count / ES3_ROW, texels);
}

/* ES 3.0 cannot draw to floats, so their bits come back. */
static const texel_format float_bits = {"RGBA32UI",      GL_RGBA32UI, GL_RGBA_INTEGER,
                                        GL_UNSIGNED_INT, 16,          32};

/* From the texture that was drawn last, which it deletes. */
static normal *read_back(GLuint result, size_t count) {
    float(*texels)[4] = scratch(count, sizeof *texels);
    es.ReadPixels(0, 0, ES3_ROW, (GLsizei)(count / ES3_ROW), float_bits.layout, float_bits.type,
                  texels);
    gl.DeleteTextures(1, &result);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    normal *normals = scratch(count, sizeof *normals);
    for (size_t i = 0; i < count; i++)
        normals[i] = (normal){texels[i][0], texels[i][1], texels[i][2]};
    return normals;
}

static const char *decoding(gpu_form form) {
    return scratch_text("uvec4(floatBitsToUint(%s), 0u)",
                        is_integer(form)
                            ? "npk_unpack(a.r)"
                            : scratch_text("npk_from_target(mix(a, b, %g))", SECOND_SHARE));
}

/* Deletes the textures. */
static normal *decode(gpu_form form, GLuint first, GLuint second, size_t count) {
    const GLuint result = texture_of(&float_bits, NULL, count);
    draw(form,
         (pass){is_integer(form) ? "usampler2D" : "sampler2D",
                "uvec4",
                decoding(form),
                {first, second},
                result},
         count);
    gl.DeleteTextures(2, (GLuint[]){first, second});
    return read_back(result, count);
}

static void encode(gpu_form form, const normal *normals, GLuint target, size_t count) {
    static const texel_format floats = {"RGB32F", GL_RGB32F, GL_RGB, GL_FLOAT, 12, 32};
    const GLuint input = texture_of(&floats, normals, count);
    draw(form,
         (pass){"sampler2D",
                is_integer(form) ? "uint" : "vec4",
                is_integer(form) ? "npk_pack(a.xyz)" : "npk_to_target(a.xyz)",
                {input, input},
                target},
         count);
    gl.DeleteTextures(1, &input);
}

normal *draw_through(gpu_form form, const normal *first, const normal *second, size_t count) {
    start();
    assert_contains(" R8 RG8 RGBA8 RGB10_A2 R16UI R32UI ", scratch_text(" %s ", form.target));
    const GLuint target = texture_of(format_of(form), NULL, count);
    encode(form, first, target, count);
    if (second) {
        es.Enable(GL_BLEND);
        es.BlendColor(0, 0, 0, (float)SECOND_SHARE);
        es.BlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
        encode(form, second, target, count);
        gl.Disable(GL_BLEND);
    }
    return decode(form, target, target, count);
}

static GLuint upload(const texel_format *format, const uint32_t *codes, size_t count) {
    uint8_t *texels = scratch(count, format->size);
    for (size_t i = 0; i < count; i++)
        memcpy(texels + i * format->size, &codes[i], format->size);
    return texture_of(format, texels, count);
}

normal *sample_between(gpu_form form, const uint32_t *first, const uint32_t *second, size_t count) {
    start();
    const texel_format *format = format_of(form);
    return decode(form, upload(format, first, count), upload(format, second, count), count);
}

/* Each vertex is a point on a pixel of its own. */
static GLuint point_program(gpu_form form, size_t rows) {
    const char *vertex = scratch_text(
        "#version 300 es\n%s\nlayout(location = 0) in vec4 a;\nlayout(location = 1) in vec4 b;\n"
        "flat out uvec4 bits;\nvoid main() {\n"
        "    vec2 pixel = vec2(gl_VertexID %% %d, gl_VertexID / %d) + 0.5;\n"
        "    gl_Position = vec4(2.0 * pixel / vec2(%d, %zu) - 1.0, 0.0, 1.0);\n"
        "    gl_PointSize = 1.0;\n    bits = %s;\n}\n",
        form.snippet, ES3_ROW, ES3_ROW, ES3_ROW, rows, decoding(form));
    const char *fragment = "#version 300 es\nflat in highp uvec4 bits;\nout highp uvec4 result;\n"
                           "void main() { result = bits; }\n";
    compile_log log = {""};
    const GLuint program = gl.CreateProgram();
    gl.AttachShader(program, compile_shader(GL_VERTEX_SHADER, vertex, &log));
    gl.AttachShader(program, compile_shader(GL_FRAGMENT_SHADER, fragment, &log));
    ck_assert_msg(!*log.text, "%s", log.text);
    gl.LinkProgram(program);
    return program;
}

normal *fetch_between(gpu_form form, const uint32_t *first, const uint32_t *second, size_t count) {
    start();
    const texel_format *format = format_of(form);
    const GLint channels = format->layout == GL_RED ? 1 : format->layout == GL_RG ? 2 : 4;
    const GLuint result = texture_of(&float_bits, NULL, count);
    gl.UseProgram(point_program(form, count / ES3_ROW));
    for (GLuint i = 0; i < 2; i++) {
        es.VertexAttribPointer(i, channels, format->type, GL_TRUE, sizeof *first,
                               i ? second : first);
        es.EnableVertexAttribArray(i);
    }
    aim_at(result, count);
    gl.DrawArrays(GL_POINTS, 0, (GLsizei)count);
    for (GLuint i = 0; i < 2; i++)
        es.DisableVertexAttribArray(i);
    return read_back(result, count);
}
