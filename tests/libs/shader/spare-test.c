/* "No normal" in a snippet, on the GPU and in C. */
#include <normpack/shader.h>
#include <tools/conformance/gpu/pass.h>

#include "gpu.h"

static const struct {
    const char *spec;
    uint32_t target;
} forms[] = {{"oct:bits=8", 0},
             {"oct:bits=20", 0},
             {"oct:bits=20", NPK_TARGET_RGB10_A2},
             {"oct:bits=26", NPK_TARGET_RGB10_A2},
             {"naive:storage=unorm", 0},
             {"xyz:bits=30,storage=unorm", 0},
             {"hexband:bits=32", 0}};

static GLuint program_of(const char *snippet, const char *rest) {
    compile_log log;
    const GLuint program =
        build_program(GL_FRAGMENT_SHADER, scratch_text("#version 330\n%s%s", snippet, rest), &log);
    ck_assert_msg(program, "%s", log.text);
    return program;
}

/* The codes are the spare one, and then that with each bit flipped in turn. */
START_TEST(only_the_spare_code_and_its_texel_are_spare) {
    const npk_codec *codec = open_spec("%s", forms[_i].spec);
    const npk_shader_options options = {sizeof options, NPK_LANGUAGE_GLSL,
                                        .target = forms[_i].target};
    const texel_format *format =
        target_format(options.target ? options.target : npk_shader_target(codec));
    const uint32_t bits = npk_codec_request(codec)->bits;
    uint32_t codes[PASS_WIDTH] = {0}, found[PASS_WIDTH], drawn[PASS_WIDTH];
    char *snippet, *texels = scratch(PASS_WIDTH, format->size);
    ck_assert(npk_codec_spare_code(codec, codes));
    for (uint32_t i = 1; i < PASS_WIDTH; i++)
        codes[i] = codes[0] ^ 1u << (i - 1) % bits;
    for (size_t i = 0; i < PASS_WIDTH; i++)
        memcpy(texels + i * format->size, codes + i, format->size);
    ck_assert(!gpu_problem());
    ck_assert_int_eq(npk_shader_text_with(&snippet, codec, &options, NULL), NPK_OK);

#define FETCH "texelFetch(given, ivec2(gl_FragCoord.xy), 0)"
    const char *const tests[] = {
        "uniform usampler2D given; out uint found; void main() { found = npk_is_spare(" FETCH
        ".x) ? npk_spare_code() + 2u : 7u; }",
        "uniform sampler2D given; out uint found; void main() { found = npk_is_spare_texel(" FETCH
        ") ? npk_spare_code() + 2u : 7u; }"};
    const layer inputs[] = {{&code_format, codes}, {format, texels}};
    for (size_t k = 0; k < COUNT_OF(tests); k++) {
        ck_assert(run_pass(program_of(snippet, tests[k]), inputs[k], (layer){&code_format, found},
                           PASS_WIDTH));
        for (uint32_t i = 0; i <= bits; i++)
            ck_assert_uint_eq(found[i], i ? 7 : codes[0] + 2);
    }
    ck_assert(
        run_pass(program_of(snippet, "out vec4 texel; void main() { texel = npk_spare_texel(); }"),
                 inputs[0], (layer){format, drawn}, PASS_WIDTH));
    ck_assert_mem_eq(drawn, codes, format->size);
    /* In a shared target, the other texels go in and out as their codes do. */
    ck_assert(
        run_pass(program_of(snippet, "uniform sampler2D given; out uint found; void main() { "
                                     "vec3 n = npk_from_target(" FETCH
                                     "); found = npk_pack(npk_from_target(npk_to_target(n))); }"),
                 inputs[1], (layer){&code_format, found}, PASS_WIDTH));
    ck_assert(run_pass(
        program_of(snippet, "uniform usampler2D given; out uint found; void main() { "
                            "found = npk_pack(npk_unpack(npk_pack(npk_unpack(" FETCH ".x)))); }"),
        inputs[0], (layer){&code_format, drawn}, PASS_WIDTH));
    ck_assert(!options.target || memcmp(found, drawn, sizeof found) == 0);
    npk_shader_free(snippet);
}
END_TEST

START_TEST(a_snippet_offers_only_what_its_form_has) {
    const char *snorm = shell_ok("normpack shader oct --lang glsl");
    assert_contains(snorm, "bool npk_is_spare(");
    ck_assert_ptr_null(strstr(snorm, "spare_texel"));
    ck_assert_ptr_null(strstr(shell_ok("normpack shader oct:storage=unorm --lang glsl"), "spare"));
    assert_contains(shell_ok("normpack shader oct:bits=20 --target rgb10a2 --lang glsl"),
                    "clear it to (512, 512) / 1023.");
}
END_TEST

START_TEST(the_c_header_has_it_too) {
    write_text("main.c",
               "#include \"oct.h\"\nint main(void) { return !(oct_spare_code() == 0x8080 && "
               "oct_is_spare(0xF8080) && !oct_is_spare(0x8081)); }\n");
    shell_ok("normpack shader oct --lang c >oct.h && cc main.c -lm && ./a.out");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_snippet_offers_only_what_its_form_has);
    tcase_add_test(tests, the_c_header_has_it_too);
    if (has_gpu())
        tcase_add_loop_test(tests, only_the_spare_code_and_its_texel_are_spare, 0, COUNT_OF(forms));
}
