#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>
#include <tools/check/checks.h>

#include "inputs.h"
#include "pass.h"
#include "tolerance.h"

/* One of the snippet's functions, between two textures. */
typedef struct {
    const char *name;
    const char *sampler, *output, *expression;
} function;

#define TEXEL "texelFetch(source, ivec2(gl_FragCoord.xy), 0)"

/* One program serves both of these, as compiling takes longer than running.
 * Floats travel as their bits. */
#define EITHER                                                                                     \
    "usampler2D", "uvec4",                                                                         \
        "uvec4(floatBitsToUint(npk_unpack(" TEXEL ".x)), npk_pack(uintBitsToFloat(" TEXEL          \
        ".xyz)))"

static const texel_format normal_bits_format = {"RGBA32UI",      GL_RGBA32UI, GL_RGB_INTEGER,
                                                GL_UNSIGNED_INT, 12,          32};
static const texel_format both_format = {"RGBA32UI",      GL_RGBA32UI, GL_RGBA_INTEGER,
                                         GL_UNSIGNED_INT, 16,          32};

static const function unpack = {"unpack", EITHER}, pack = {"pack", EITHER};
static const function from_target = {"from_target", "sampler2D", "vec4",
                                     "npk_from_target(" TEXEL ").xyzz"};
static const function to_target = {"to_target", "sampler2D", "vec4",
                                   "npk_to_target(" TEXEL ".xyz)"};

static verdict apply(const trial *run, const function *which, layer from, layer to, size_t count) {
    char *source =
        text_of("%s%s\nuniform highp %s source;\nout %s result;\n"
                "void main() { result = %s; }\n",
                run->preamble, run->snippet, which->sampler, which->output, which->expression);
    static char *last_source;
    static GLuint program;
    compile_log log;
    if (!program || strcmp(source, last_source) != 0) {
        gl.DeleteProgram(program);
        program = build_program(GL_FRAGMENT_SHADER, source, &log);
    }
    free(last_source);
    last_source = source;
    if (!program)
        return verdict_of(FAILED, "%s does not compile: %s", which->name, log.text);
    const bool ran = run_pass(program, from, to, count);
    return ran ? verdict_of(PASSED, "ran")
               : verdict_of(SKIPPED, "%s cannot draw from %s to %s", gpu_name(), from.format->name,
                            to.format->name);
}

static verdict judge_normals(trial *run, const char *name, trial_codes codes, const normal *got) {
    normal *expected = allocate(codes.count, sizeof *expected);
    unpack_codes(run->codec, expected, codes.at, codes.count);
    verdict result = {.outcome = PASSED};
    double largest = 0;
    for (size_t i = 0; i < codes.count && result.outcome == PASSED; i++) {
        const double angle = degrees_between(got[i], expected[i]);
        const double allowed = angle <= BASE_TOLERANCE_DEG
                                   ? BASE_TOLERANCE_DEG
                                   : decode_tolerance(run->codec, codes.at[i]);
        largest = fmax(largest, angle);
        if (!(angle <= allowed && fabs(length_of(got[i]) - 1) <= LENGTH_TOLERANCE))
            result = verdict_of(FAILED,
                                "for code 0x%X the shader's %s gives %s, of length %.7g; C gives "
                                "%s. That is %.3g degrees apart, where rounding explains %.3g",
                                codes.at[i] & layout_mask(run->codec), name, show(got[i]).text,
                                length_of(got[i]), show(expected[i]).text, angle, allowed);
    }
    free(expected);
    run->largest_difference_deg = fmax(run->largest_difference_deg, largest);
    if (result.outcome != PASSED)
        return result;
    return verdict_of(PASSED, "%s%zu codes decode within %.2g degrees of C",
                      codes.exhausted ? "all " : "",
                      codes.exhausted ? codes.exhausted : codes.count, largest);
}

static verdict try_decoding(trial *run, const function *which, const texel_format *format) {
    const trial_codes codes = codes_to_try(run->codec, run->settings);
    char *texels = allocate(codes.count, format->size);
    normal *got = allocate(codes.count, sizeof *got);
    for (size_t i = 0; i < codes.count; i++)
        memcpy(texels + i * format->size, &codes.at[i], format->size);
    verdict result =
        apply(run, which, (layer){format, texels},
              (layer){which == &unpack ? &normal_bits_format : &normal_format, got}, codes.count);
    if (result.outcome == PASSED)
        result = judge_normals(run, which->name, codes, got);
    free(got);
    free(texels);
    free(codes.at);
    return result;
}

static bool target_does_the_rounding(const npk_codec *codec, const texel_format *format) {
    const npk_instance *instance = npk_codec_instance(codec);
    return !instance->quantizer && !npk_codec_request(codec)->precise &&
           instance->fields[0].type != NPK_FIELD_HALF &&
           instance->fields[0].width == format->channel_bits;
}

static verdict blame_code(const npk_codec *codec, const char *name, normal given, uint32_t got,
                          uint32_t expected) {
    normal decoded[2];
    unpack_codes(codec, decoded, (uint32_t[]){got, expected}, 2);
    const normal n = guarded(codec, given);
    return verdict_of(
        FAILED,
        "for %s the shader's %s gives code 0x%X, which is %.4g degrees off%s; C gives "
        "0x%X, which is %.4g off. Rounding does not explain that",
        show(given).text, name, got, degrees_between(n, decoded[0]),
        got & ~layout_mask(codec) ? " and has bits outside the layout" : "", expected,
        degrees_between(n, decoded[1]));
}

static verdict judge_codes(trial *run, const char *name, trial_normals normals, layer written) {
    const npk_codec *codec = run->codec;
    const size_t size = written.format->size;
    const bool any_rounding = target_does_the_rounding(codec, written.format);
    uint32_t *expected = allocate(normals.count, sizeof *expected);
    pack_codes(codec, expected, normals.at, normals.count);
    verdict result = {.outcome = PASSED};
    size_t unlike = 0;
    for (size_t i = 0; i < normals.count && result.outcome == PASSED; i++) {
        uint32_t got = 0;
        memcpy(&got, (const char *)written.texels + i * size, size);
        if (got == expected[i])
            continue;
        unlike++;
        const normal n = guarded(codec, normals.at[i]);
        if (got & ~layout_mask(codec) || !((any_rounding && is_within_a_step(codec, n, got)) ||
                                           is_as_good(codec, n, got, expected[i])))
            result = blame_code(codec, name, normals.at[i], got, expected[i]);
    }
    free(expected);
    run->codes_written += normals.count;
    run->codes_unlike_c += unlike;
    if (result.outcome != PASSED)
        return result;
    return verdict_of(PASSED, "%zu of %zu normals get C's code%s", normals.count - unlike,
                      normals.count, unlike ? ", and the rest one as good" : "");
}

static verdict try_encoding(trial *run, const function *which, const texel_format *format) {
    const trial_normals normals = normals_to_try(run->codec, run->settings);
    const texel_format *drawn = which == &pack ? &both_format : format;
    char *texels = allocate(normals.count, drawn->size);
    const layer given = {which == &pack ? &normal_bits_format : &normal_format, normals.at},
                written = {format, texels};
    verdict result = apply(run, which, given, (layer){drawn, texels}, normals.count);
    for (size_t i = 0; drawn != format && i < normals.count; i++)
        memmove(texels + i * format->size, texels + (i + 1) * drawn->size - format->size,
                format->size);
    if (result.outcome == PASSED)
        result = judge_codes(run, which->name, normals, written);
    free(written.texels);
    free(normals.at);
    return result;
}

verdict try_unpack(trial *run) { return try_decoding(run, &unpack, &code_format); }
verdict try_pack(trial *run) { return try_encoding(run, &pack, &code_format); }

verdict try_from_target(trial *run) {
    return try_decoding(run, &from_target, target_format(npk_shader_target(run->codec)));
}

verdict try_to_target(trial *run) {
    return try_encoding(run, &to_target, target_format(npk_shader_target(run->codec)));
}
