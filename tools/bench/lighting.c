#include "lighting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>
#include <tools/base/support.h>
#include <tools/measure/timing.h>

#include <tools/conformance/gpu/pass.h>

enum { GROUP = 16, TILE = 240, STRIP = FRAME_WIDTH * TILE, PIXELS = FRAME_WIDTH * FRAME_HEIGHT };

static const char copy[] = "vec4 shade(vec4 texel) { return texel; }";

static const char light[] =
    "vec4 shade(vec4 texel) {\n"
    "    vec3 n = npk_from_target(texel);\n"
    "    float diffuse = max(dot(n, vec3(0.48, 0.6, 0.64)), 0.0);\n"
    "    float specular = pow(max(dot(n, vec3(0.265, 0.3313, 0.9055)), 0.0), 40.0);\n"
    "    return vec4(vec3(0.8, 0.5, 0.3) * (diffuse + 0.1) + specular, 1.0);\n"
    "}";

static GLuint build(const char *snippet, const char *shading) {
    char *source = text_of("#version 430\n%s%s\n"
                           "layout(local_size_x = %d, local_size_y = %d) in;\n"
                           "uniform sampler2D normals;\n"
                           "layout(rgba8) writeonly uniform image2D frame;\n"
                           "void main() {\n"
                           "    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);\n"
                           "    imageStore(frame, pixel, shade(texelFetch(normals, pixel, 0)));\n"
                           "}\n",
                           snippet, shading, GROUP, GROUP);
    compile_log log;
    const GLuint program = build_program(GL_COMPUTE_SHADER, source, &log);
    if (!program)
        stop("%s cannot compile the pass, which needs OpenGL 4.3: %s", gpu_name(), log.text);
    free(source);
    return program;
}

/* A row of balls that face the camera, each filling its tile to the corners. */
static void fill_with_balls(normal *strip, double facing) {
    for (int row = 0; row < TILE; row++) {
        for (int column = 0; column < FRAME_WIDTH; column++) {
            const double x = (column % TILE + 0.5) / TILE - 0.5, y = (row + 0.5) / TILE - 0.5;
            *strip++ = unit_normal(x, y, facing * sqrt(0.5 - x * x - y * y));
        }
    }
}

static GLuint frame_of_strips(const npk_codec *codec, const normal *strip) {
    const texel_format *format = target_format(npk_shader_target(codec));
    const size_t strip_size = (size_t)STRIP * format->size;
    char *texels = allocate(FRAME_HEIGHT / TILE, strip_size);
    npk_pack(codec, texels, format->size, &strip->x, 0, STRIP, NULL);
    for (size_t i = 1; i < FRAME_HEIGHT / TILE; i++)
        memcpy(texels + i * strip_size, texels, strip_size);
    const GLuint texture = make_texture(format, FRAME_WIDTH, FRAME_HEIGHT, texels);
    free(texels);
    return texture;
}

typedef struct {
    GLuint program, normals;
    size_t frames;
} pass;

static void draw_frames(const void *context) {
    const pass *drawn = context;
    gl.UseProgram(drawn->program);
    gl.BindTexture(GL_TEXTURE_2D, drawn->normals);
    for (size_t i = 0; i < drawn->frames; i++) {
        gl.DispatchCompute(FRAME_WIDTH / GROUP, FRAME_HEIGHT / GROUP, 1);
        gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }
    gl.Finish();
}

/* Enough frames at a time that waiting for the last one counts for nothing. */
static rival warm_up(pass *drawn) {
    for (drawn->frames = 1;; drawn->frames *= 2) {
        const double start = seconds_now();
        draw_frames(drawn);
        const double middle = seconds_now();
        if (middle - start < 0.005)
            continue;
        draw_frames(drawn); /* that may have been the compiler */
        if (seconds_now() - middle >= 0.005)
            return (rival){.run = draw_frames, .context = drawn, .items = drawn->frames * PIXELS};
    }
}

static void turn_strip(normal *strip, const npk_codec *codec) {
    for (size_t i = 0; i < STRIP; i++)
        strip[i] = with_z_on_axis(strip[i], npk_codec_axis(codec));
}

frame_times time_lighting(const npk_codec *codec, const char *snippet) {
    const GLuint copying = build("", copy), lighting = build(snippet, light);
    const GLuint frame =
        make_texture(target_format(NPK_TARGET_RGBA8), FRAME_WIDTH, FRAME_HEIGHT, NULL);
    gl.BindImageTexture(0, frame, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);

    normal *strip = allocate(STRIP, sizeof *strip);
    fill_with_balls(strip, npk_codec_request(codec)->facing);
    turn_strip(strip, codec);
    const GLuint smooth = frame_of_strips(codec, strip);
    random_normals(strip, STRIP, domain_of(codec), &(uint64_t){1});
    turn_strip(strip, codec);
    const GLuint random = frame_of_strips(codec, strip);
    free(strip);

    pass passes[] = {{copying, smooth, 0}, {lighting, smooth, 0}, {lighting, random, 0}};
    rival rivals[] = {warm_up(&passes[0]), warm_up(&passes[1]), warm_up(&passes[2])};
    race(rivals, COUNT_OF(rivals), 0.4);
    const GLenum error = gl.GetError();
    if (error != GL_NO_ERROR)
        stop("%s failed with OpenGL error 0x%X", gpu_name(), error);
    gl.DeleteTextures(3, (GLuint[]){frame, smooth, random});
    gl.DeleteProgram(copying);
    gl.DeleteProgram(lighting);
    return (frame_times){rivals[0].nanoseconds * PIXELS / 1e3, rivals[1].nanoseconds * PIXELS / 1e3,
                         rivals[2].nanoseconds * PIXELS / 1e3};
}
