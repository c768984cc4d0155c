/* Every built-in shader on the GPU, as GLSL and as HLSL. `normpack check` runs more forms. */
#include <string.h>

#include <normpack/shader.h>
#include <tools/conformance/checks/shader/trial.h>
#include <tools/conformance/gpu/pass.h>

#include "gpu.h"
#include "printed.h"

static const char *snippet_with(printed_form form, uint32_t language) {
    const npk_shader_options options = {sizeof options, language,
                                        .tangent_bits = form.tangent_bits};
    char *text;
    npk_error error;
    ck_assert_msg(npk_shader_text_with(&text, form.codec, &options, &error) == NPK_OK, "%s",
                  error.message);
    const char *copy = scratch_text("%s", text);
    npk_shader_free(text);
    return copy;
}

static const char *snippet_of(const npk_codec *codec, uint32_t language) {
    return snippet_with((printed_form){codec, 0}, language);
}

/* glslang compiles the HLSL to SPIR-V, and SPIRV-Cross spells out its functions for OpenGL. */
static const char *compiled_hlsl_with(printed_form form, const char *calls) {
    write_text("codec.hlsl",
               scratch_text("%sfloat4 main(float4 p : TEXCOORD0) : SV_Target {\n%s\n}\n",
                            snippet_with(form, NPK_LANGUAGE_HLSL), calls));
    return shell_ok("glslangValidator -D -V -Od -S frag -e main codec.hlsl -o codec.spv >&2 && "
                    "spirv-cross --version 330 --no-420pack-extension codec.spv | "
                    "sed -E '/^(#version|in |out |layout)/d; /^vec4 _main/,$d'");
}

static const char *compiled_hlsl(const npk_codec *codec) {
    return compiled_hlsl_with(
        (printed_form){codec, 0},
        "return npk_to_target(npk_from_target(p)) + npk_unpack(npk_pack(p.xyz)).xyzz;");
}

static bool is_steep_at_its_rim(const npk_codec *codec) {
    return strstr("naive stalker cryengine3", npk_codec_scheme(codec)->name);
}

static void assert_passed(const trial *run, verdict found) {
    ck_assert_msg(found.outcome == PASSED, "%s: %s", npk_codec_spec(run->codec), found.message);
}

static trial start_trial(const npk_codec *codec, const char *snippet) {
    static const suite_settings settings = {.seed = 1};
    ck_assert_pstr_eq(gpu_problem(), NULL);
    return (trial){.codec = codec, .settings = &settings, DESKTOP_PREAMBLE, snippet};
}

/* Stricter than the checks: only three codecs may use their derived tolerance, and as the checks
 * let any number of codes be neighbours, this counts them. Most of the hard normals are ties. */
static void try_codes(const npk_codec *codec, const char *snippet) {
    trial run = start_trial(codec, snippet);
    assert_passed(&run, try_unpack(&run));
    assert_passed(&run, try_pack(&run));
    ck_assert_msg((run.total.largest_normal_deg <= 1e-4 || is_steep_at_its_rim(codec)) &&
                      run.total.other_codes < run.total.packed / 10,
                  "%s: %g degrees, and %zu other codes", npk_codec_spec(codec),
                  run.total.largest_normal_deg, run.total.other_codes);
}

static void try_target(const npk_codec *codec, const char *snippet) {
    trial run = start_trial(codec, snippet);
    assert_passed(&run, try_from_target(&run));
    assert_passed(&run, try_to_target(&run));
}

static char *builtin_names(void) { return shell_ok("ls \"$BUILD/lib/normpack\" | sed 's/.so$//'"); }

START_TEST(each_codec_agrees_with_its_glsl) {
    for (char *names = builtin_names(); *names;) {
        const npk_codec *codec = open_spec("%s", strsep(&names, "\n"));
        try_codes(codec, snippet_of(codec, NPK_LANGUAGE_GLSL));
        try_target(codec, snippet_of(codec, NPK_LANGUAGE_GLSL));
    }
}
END_TEST

/* The form that is least like the default: widest, precise and mirrored. */
START_TEST(each_codec_agrees_with_its_hlsl) {
    for (char *names = builtin_names(); *names;) {
        const npk_scheme *scheme = npk_codec_scheme(open_spec("%s", strsep(&names, "\n")));
        const npk_codec *codec =
            open_spec("%s:bits=%d,precise=true,facing=%cz", scheme->name,
                      63 - __builtin_clzll(scheme->widths), scheme->facing > 0 ? '-' : '+');
        try_codes(codec, compiled_hlsl(codec));
    }
}
END_TEST

/* Between them: each format, and each way in and out of a target that the library has. */
static const struct {
    const char *spec;
    uint32_t target;
    bool as_hlsl;
} targets[] = {
    {"oct:bits=8", NPK_TARGET_R8, false},
    {"oct:storage=unorm,facing=+y", NPK_TARGET_RG8, false},
    {"hexband:facing=-x", NPK_TARGET_RG8, true},
    {"unity", NPK_TARGET_RGBA8, true},
    {"xyz:facing=-y", NPK_TARGET_RGBA8_SNORM, true},
    {"xyz:bits=30,storage=unorm,precise=true", NPK_TARGET_RGB10_A2, false},
    {"meshopt", NPK_TARGET_RG8_SNORM, false},
    {"godot", NPK_TARGET_RG16, false},
    {"naive:bits=32,storage=unorm,facing=+z", NPK_TARGET_RG16, false},
    {"oct:bits=32", NPK_TARGET_RG16_SNORM, false},
    {"stereographic-view:scale=2.72,precise=true,facing=+x", NPK_TARGET_RG16F, true},
};

START_TEST(each_render_target_holds_the_codes) {
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const npk_codec *codec = open_spec("%s", targets[i].spec);
        ck_assert_uint_eq(npk_shader_target(codec), targets[i].target);
        try_target(codec, targets[i].as_hlsl ? compiled_hlsl(codec)
                                             : snippet_of(codec, NPK_LANGUAGE_GLSL));
    }
}
END_TEST

static trial frame_trial(printed_form form, const char *snippet) {
    trial run = start_trial(form.codec, snippet);
    run.tangent_bits = form.tangent_bits;
    assert_passed(&run, try_frames(&run));
    ck_assert_uint_lt(run.total.other_codes, run.total.packed / 10);
    return run;
}

static const struct {
    const char *spec;
    uint32_t tangent_bits;
} splits[] = {
    {"hexband:bits=20", 11}, {"hexband:bits=22", 9}, {"oct:bits=22", 9}, {"hexband:bits=16", 7}};

START_TEST(no_normal_code_turns_its_tangent) {
    const printed_form form = {open_spec("%s", splits[_i].spec), splits[_i].tangent_bits};
    trial run = frame_trial(form, snippet_with(form, NPK_LANGUAGE_GLSL));
    run.total.unpacked = 0;
    assert_passed(&run, try_every_basis(&run));
    ck_assert_uint_eq(run.total.unpacked, 1u << npk_codec_request(form.codec)->bits);
    ck_assert_double_le(run.total.largest_tangent_deg, 0.05);
}
END_TEST

static const struct {
    const char *edit, *clue;
} spoilers[] = {
    {"s/roundEven(turns/floor(turns/", "pack_frame gives code"},
    {"s/0x80000001u/0x80000000u/", "and w = -0 "},
    {"s/max(top, sizes.w)/top/", "pack_frame gives code"},
    {"s/? 1.0 : -1.0);/? -1.0 : 1.0);/", "unpack_frame gives the tangent"},
};

START_TEST(a_spoiled_frame_would_be_noticed) {
    const printed_form form = {open_spec("oct"), 9};
    write_text("sound.glsl", snippet_with(form, NPK_LANGUAGE_GLSL));
    trial run = start_trial(form.codec, shell_ok("sed '%s' sound.glsl", spoilers[_i].edit));
    run.tangent_bits = form.tangent_bits;
    const verdict found = try_frames(&run);
    ck_assert_int_eq(found.outcome, FAILED);
    assert_contains(found.message, spoilers[_i].clue);
}
END_TEST

START_TEST(frames_agree_with_their_hlsl) {
    const printed_form forms[] = {{open_spec("hexband:bits=20,facing=+y"), 11},
                                  {open_spec("stalker:bits=12,facing=-x"), 3}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        frame_trial(
            forms[i],
            compiled_hlsl_with(
                forms[i], "float3 n; npk_unpack_frame(npk_pack_frame(p.zyx, p), n, p); return p;"));
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_gpu())
        return;
    tcase_add_test(tests, each_codec_agrees_with_its_glsl);
    tcase_add_loop_test(tests, no_normal_code_turns_its_tangent, 0, COUNT_OF(splits));
    tcase_add_loop_test(tests, a_spoiled_frame_would_be_noticed, 0, COUNT_OF(spoilers));
    if (!has_program("glslangValidator") || !has_program("spirv-cross"))
        return;
    tcase_add_test(tests, each_codec_agrees_with_its_hlsl);
    tcase_add_test(tests, each_render_target_holds_the_codes);
    tcase_add_test(tests, frames_agree_with_their_hlsl);
}
