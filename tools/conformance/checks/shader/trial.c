#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>

#include "inputs.h"
#include "pairs.h"
#include <tools/conformance/gpu/pass.h>

_Static_assert(INPUT_ROW % PASS_WIDTH == 0, "inputs fill whole rows");

/* One of the snippet's functions, between two textures. */
typedef struct {
    const char *name;
    const char *sampler, *output, *expression;
    const char *helper; /* goes ahead of main */
} function;

#define TEXEL "texelFetch(source, ivec2(gl_FragCoord.xy), 0)"

/* One program serves both of these, as compiling takes longer than running.
 * Floats travel as their bits. */
#define EITHER                                                                                     \
    "usampler2D", "uvec4",                                                                         \
        "uvec4(floatBitsToUint(npk_unpack(" TEXEL ".x)), npk_pack(uintBitsToFloat(" TEXEL          \
        ".xyz)))",                                                                                 \
        ""

static const texel_format normal_bits_format = {"RGBA32UI",      GL_RGBA32UI, GL_RGB_INTEGER,
                                                GL_UNSIGNED_INT, 12,          32};
static const texel_format both_format = {"RGBA32UI",      GL_RGBA32UI, GL_RGBA_INTEGER,
                                         GL_UNSIGNED_INT, 16,          32};

static const function unpack = {"unpack", EITHER}, pack = {"pack", EITHER};
static const function from_target = {"from_target", "sampler2D", "vec4",
                                     "npk_from_target(" TEXEL ").xyzz", ""};
static const function to_target = {"to_target", "sampler2D", "vec4", "npk_to_target(" TEXEL ".xyz)",
                                   ""};

/* A pair is two texels side by side. */
static const function both_frames = {
    "pack_frame or unpack_frame", "usampler2D", "uvec4", "answer(ivec2(gl_FragCoord.xy))",
    "uvec4 answer(ivec2 at) {\n"
    "    uvec4 left = texelFetch(source, ivec2(at.x & ~1, at.y), 0);\n"
    "    uvec4 right = texelFetch(source, ivec2(at.x | 1, at.y), 0);\n"
    "    uint code = npk_pack_frame(uintBitsToFloat(left.xyz), uintBitsToFloat(right));\n"
    "    vec3 n;\n"
    "    vec4 t;\n"
    "    npk_unpack_frame(left.w, n, t);\n"
    "    return (at.x & 1) == 0 ? uvec4(floatBitsToUint(n), code) : floatBitsToUint(t);\n"
    "}\n"};

static verdict apply(const trial *run, const function *which, layer from, layer to, size_t count) {
    char *source = text_of("%s%s\nuniform highp %s source;\nout %s result;\n"
                           "%svoid main() { result = %s; }\n",
                           run->preamble, run->snippet, which->sampler, which->output,
                           which->helper, which->expression);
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
        result = judge_normals((hearing){run->codec, which->name, .total = &run->total}, codes.at,
                               got, codes.count);
    if (result.outcome == PASSED)
        result = verdict_of(
            PASSED, "%s%zu codes decode within %.2g degrees of C", codes.exhausted ? "all " : "",
            codes.exhausted ? codes.exhausted : codes.count, run->total.largest_normal_deg);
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

static verdict try_encoding(trial *run, const function *which, const texel_format *format) {
    const trial_normals normals = normals_to_try(run->codec, run->settings);
    const texel_format *drawn = which == &pack ? &both_format : format;
    char *texels = allocate(normals.count, drawn->size);
    uint32_t *got = allocate(normals.count, sizeof *got);
    const layer given = {which == &pack ? &normal_bits_format : &normal_format, normals.at};
    verdict result = apply(run, which, given, (layer){drawn, texels}, normals.count);
    for (size_t i = 0; i < normals.count; i++)
        memcpy(&got[i], texels + (i + 1) * drawn->size - format->size, format->size);
    const hearing of = {run->codec, which->name, &run->total,
                        .may_round_either_way = target_does_the_rounding(run->codec, format)};
    if (result.outcome == PASSED)
        result = judge_codes(of, normals.at, got, normals.count);
    if (result.outcome == PASSED)
        result = verdict_of(PASSED, "%zu of %zu normals get C's code%s",
                            run->total.packed - run->total.other_codes, run->total.packed,
                            run->total.other_codes ? ", and the rest one as good" : "");
    free(got);
    free(texels);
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

typedef verdict pair_judge(agreement *total, printed_form form, const pair *asked, const pair *got,
                           size_t count);

static verdict try_pairs(trial *run, pair *asked, size_t count, pair_judge *judge) {
    pair *got = allocate(count, sizeof *got);
    verdict result = apply(run, &both_frames, (layer){&both_format, asked},
                           (layer){&both_format, got}, 2 * count);
    if (result.outcome == PASSED)
        result =
            judge(&run->total, (printed_form){run->codec, run->tangent_bits}, asked, got, count);
    free(got);
    return result;
}

verdict try_frames(trial *run) {
    size_t count;
    pair *asked =
        questions_for((printed_form){run->codec, run->tangent_bits}, run->settings, &count);
    const verdict result = try_pairs(run, asked, count, judge_pairs);
    free(asked);
    if (result.outcome != PASSED)
        return result;
    return verdict_of(PASSED,
                      "%zu of %zu frames get C's code, and tangents decode within %.2g degrees",
                      count - run->total.other_codes, count, run->total.largest_tangent_deg);
}

/* If the basis turns, it turns every angle alike, so one for each normal is enough. */
verdict try_every_basis(trial *run) {
    const uint32_t mask = layout_mask(run->codec), span = normal_bits_of(run->codec);
    const size_t total = (size_t)1 << __builtin_popcount(mask);
    enum { BATCH = 16 * PASS_WIDTH };
    pair *asked = allocate(BATCH, sizeof *asked);
    verdict result = {.outcome = PASSED};
    uint64_t seed = run->settings->seed;
    uint32_t next = 0;
    for (size_t done = 0; done < total && result.outcome == PASSED; done += BATCH) {
        for (size_t i = 0; i < BATCH; i++, next = (next - mask) & mask)
            asked[i].code = next | (uint32_t)random_bits(&seed) << span;
        result = try_pairs(run, asked, BATCH, judge_unpacked);
        still_working();
    }
    free(asked);
    if (result.outcome != PASSED)
        return result;
    return verdict_of(PASSED, "with all %zu normal codes, within %.2g", total,
                      run->total.largest_tangent_deg);
}
