/* A small deferred renderer whose G-buffer format is whatever an INI file says.
 *
 *     cc deferred.c -o deferred $(pkg-config --cflags --libs normpack-shader egl opengl spng)
 *     ./deferred game.ini normals out.png
 */
#include <stdio.h>
#include <stdlib.h>

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <spng.h>

#include <normpack/shader.h>

enum { SIZE = 512, TORUS_VERTICES = 128 * 128 * 6 };

/* ---- The two passes. The codec's snippet goes in front of each fragment shader. ---- */

static const char torus[] =
    "out vec3 normal;\n"
    "void main() {\n"
    "    const ivec2 corners[6] = ivec2[6](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1),\n"
    "                                      ivec2(0, 1), ivec2(1, 0), ivec2(1, 1));\n"
    "    int quad = gl_VertexID / 6;\n"
    "    vec2 angle = vec2(ivec2(quad % 128, quad / 128) + corners[gl_VertexID % 6]) *\n"
    "                 radians(360.0 / 128.0);\n"
    "    mat3 tilt = mat3(1.0, 0.0, 0.0, 0.0, 0.6, -0.8, 0.0, 0.8, 0.6);\n"
    "    vec3 outwards = tilt * vec3(cos(angle.x), sin(angle.x), 0.0);\n"
    "    normal = outwards * cos(angle.y) + tilt[2] * sin(angle.y);\n"
    "    gl_Position = vec4((0.62 * outwards + 0.3 * normal) * vec3(1.0, 1.0, -1.0), 1.0);\n"
    "}\n";

static const char geometry_pass[] = "in vec3 normal;\n"
                                    "out vec4 stored;\n"
                                    "void main() { stored = npk_to_target(normal); }\n";

static const char whole_screen[] =
    "void main() {\n"
    "    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);\n"
    "}\n";

static const char lighting_pass[] =
    "uniform sampler2D normals, depths;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
    "    vec3 n = npk_from_target(texelFetch(normals, pixel, 0));\n"
    "    vec3 light = vec3(0.48, 0.6, 0.64), halfway = normalize(light + vec3(0.0, 0.0, 1.0));\n"
    "    vec3 lit = vec3(0.7, 0.3, 0.1) * (0.1 + max(dot(n, light), 0.0)) +\n"
    "               0.5 * pow(max(dot(n, halfway), 0.0), 60.0);\n"
    "    colour = vec4(texelFetch(depths, pixel, 0).x < 1.0 ? lit : vec3(0.05), 1.0);\n"
    "}\n";

/* ---- Plumbing ---- */

static void require(int condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "deferred: %s\n", complaint);
        exit(1);
    }
}

static void start_opengl(void) {
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    require(list_devices && list_devices(8, devices, &count), "EGL lists no devices");
    for (EGLint i = 0; i < count && !eglGetCurrentContext(); i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                           eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version));
    }
    require(eglGetCurrentContext() != EGL_NO_CONTEXT, "no device offers OpenGL 3.3");
    GLuint framebuffer, vertices;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glViewport(0, 0, SIZE, SIZE);
}

static void attach(GLuint program, GLenum stage, const char *snippet, const char *source) {
    const char *sources[] = {"#version 330\n", snippet, source};
    const GLuint shader = glCreateShader(stage);
    char log[1024] = "";
    GLint compiled;
    glShaderSource(shader, 3, sources, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(compiled, log);
    glAttachShader(program, shader);
}

static GLuint use_pass(const char *vertex, const char *snippet, const char *fragment) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", vertex);
    attach(program, GL_FRAGMENT_SHADER, snippet, fragment);
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

/* A new texture on `unit`, to draw to from now on. */
static void add_target(GLenum unit, GLenum attachment, GLint format) {
    GLuint texture;
    glActiveTexture(unit);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, format, SIZE, SIZE, 0,
                 attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
}

static void save_frame(const char *path) {
    static unsigned char rows[SIZE][SIZE * 3];
    for (int row = 0; row < SIZE; row++)
        glReadPixels(0, SIZE - 1 - row, SIZE, 1, GL_RGB, GL_UNSIGNED_BYTE, rows[row]);
    require(glGetError() == GL_NO_ERROR, "this GPU cannot draw to the codec's target");
    struct spng_ihdr header = {
        .width = SIZE, .height = SIZE, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    require(file && png && !spng_set_png_file(png, file) && !spng_set_ihdr(png, &header) &&
                !spng_encode_image(png, rows, sizeof rows, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) &&
                !fclose(file),
            "cannot write the PNG file");
    spng_ctx_free(png);
}

/* ---- The renderer ---- */

static void render(const char *snippet, uint32_t target) {
    static const GLint formats[] = {
        [NPK_TARGET_R8] = GL_R8,
        [NPK_TARGET_RG8] = GL_RG8,
        [NPK_TARGET_RGBA8] = GL_RGBA8,
        [NPK_TARGET_RG16] = GL_RG16,
        [NPK_TARGET_RGB10_A2] = GL_RGB10_A2,
        [NPK_TARGET_RG8_SNORM] = GL_RG8_SNORM,
        [NPK_TARGET_RGBA8_SNORM] = GL_RGBA8_SNORM,
        [NPK_TARGET_RG16_SNORM] = GL_RG16_SNORM,
        [NPK_TARGET_RG16F] = GL_RG16F,
    };
    glDisable(GL_DITHER); /* it would change the codes */
    add_target(GL_TEXTURE0, GL_COLOR_ATTACHMENT0, formats[target]);
    add_target(GL_TEXTURE1, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    use_pass(torus, snippet, geometry_pass);
    glDrawArrays(GL_TRIANGLES, 0, TORUS_VERTICES);

    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
    add_target(GL_TEXTURE2, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    glUniform1i(glGetUniformLocation(use_pass(whole_screen, snippet, lighting_pass), "depths"), 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: deferred FILE.ini NAME OUT.png");
    char spec[128], *snippet = NULL;
    npk_registry *registry;
    npk_codec *codec = NULL;
    npk_error error = {0};
    /* In OpenGL's view space, surfaces face +z. */
    snprintf(spec, sizeof spec, "%s:facing=+z", argv[2]);
    require(npk_registry_open(&registry, argv[1], &error) == NPK_OK &&
                npk_codec_open(&codec, registry, spec, &error) == NPK_OK &&
                npk_shader_text(&snippet, codec, NPK_LANGUAGE_GLSL, NULL, &error) == NPK_OK,
            error.message);

    start_opengl();
    render(snippet, npk_shader_target(codec));
    save_frame(argv[3]);
    puts(npk_codec_spec(codec));

    npk_shader_free(snippet);
    npk_codec_close(codec);
    npk_registry_close(registry);
    return 0;
}
