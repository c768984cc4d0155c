/* `normpack new --formula`, and what a formula may declare. */
#include <string.h>

#include <normpack/kernels.h>

#include "project.h"

#define MAP "vec2 $encode(vec3 n) { return n.xy; }\nvec3 $decode(vec2 p) { return p.xyy; }\n"
#define CODES "uint $to_code(vec3 n) { return 1u; }\nvec3 $from_code(uint c) { return vec3(c); }\n"

static void assert_has_kernels(const char *spec) {
    const npk_codec *codec = open_spec("%s", spec);
    const npk_kernel_chooser *chooser = npk_codec_extension(codec, NPK_EXTENSION_KERNELS);
    npk_kernels kernels = {.size = sizeof kernels};
    chooser->choose(npk_codec_instance(codec)->state, npk_codec_request(codec), &kernels);
    ck_assert_uint_eq(npk_codec_instance(codec)->isa, npk_codec_instance(open_spec("oct"))->isa);
    ck_assert(!(npk_isas() & NPK_ISA_AVX2) || (kernels.pack && kernels.unpack));
}

START_TEST(the_project_passes_untouched) {
    assert_contains(shell_ok("normpack new --formula my-codec"), "your formula in my-codec.glsl");
    ck_assert_str_eq(shell_ok("make -s -C my-codec CFLAGS=-Werror 2>&1"), "");
    const char *report = shell_ok("normpack check --strict my-codec/my-codec.so:bits=16");
    assert_contains(report, "the largest error measured is 0.95");
    assert_has_kernels("my-codec/my-codec.so");
    assert_contains(shell_ok("normpack --config my-codec/normpack.ini list"), "my-codec  ok");
    ck_assert_str_eq(shell_ok("cd my-codec && make -s clean && LC_ALL=C ls"),
                     "Makefile\nmy-codec.glsl\nnormpack.ini\n");
}
END_TEST

/* Each hemisphere of the octahedron is turned to fill a square of 10+10 bits. */
START_TEST(two_functions_are_a_whole_codec) {
    build_project(
        "signed",
        "uint $to_code(vec3 n) {\n"
        "    vec2 p = vec2(n.x + n.y, n.x - n.y) / (abs(n.x) + abs(n.y) + abs(n.z));\n"
        "    uvec2 q = uvec2(roundEven(clamp(p * 0.5 + 0.5, 0.0, 1.0) * 1023.0));\n"
        "    return q.x | q.y << 10 | (n.z < 0.0 ? 1u << 20 : 0u);\n"
        "}\n"
        "vec3 $from_code(uint code) {\n"
        "    vec2 p = vec2(uvec2(code, code >> 10) & 1023u) * (2.0 / 1023.0) - 1.0;\n"
        "    float z = 1.0 - max(abs(p.x), abs(p.y));\n"
        "    return normalize(vec3(p.x + p.y, p.x - p.y, (code >> 20 > 0u ? -2.0 : 2.0) * z));\n"
        "}\n",
        "CFLAGS=-Werror");
    ck_assert_uint_eq(npk_codec_scheme(open_spec("signed/signed.so"))->widths, NPK_WIDTH(21));
    assert_has_kernels("signed/signed.so");
    assert_contains(shell_ok("normpack check --strict signed/signed.so"),
                    "no search for `precise`");
}
END_TEST

/* With Mesa's own acos, the shader checks would fail. */
START_TEST(trigonometry_is_the_same_in_a_shader) {
    build_project(
        "angles",
        "const float $pi = acos(-1.0), $turn = 8.0 * atan(float($bits > 0));\n"
        "vec2 $direction(float a) { return vec2(cos(a), sin(a)); }\n"
        "vec2 $encode(vec3 n) { return vec2(atan(n.y, n.x), 2.0 * acos(n.z) - $pi) / $pi; }\n"
        "vec3 $decode(vec2 stored) {\n"
        "    vec2 p = clamp(stored, -1.0, 1.0), up = $direction((p.y + 1.0) * $turn / 4.0);\n"
        "    return vec3($direction(p.x * $pi) * up.y, up.x);\n"
        "}\n",
        "ISAS= CFLAGS=-Werror");
    shell_ok(
        "normpack check --strict angles/angles.so:bits=32,storage=snorm,precise=false,facing=+z");
}
END_TEST

START_TEST(declarations_reach_the_host) {
    build_project(
        "d",
        "\xEF\xBB\xBF#pragma description caf\xC3\xA9 \"@\" ?\?/ \\ http://x\r\n"
        "  # pragma version 3 // a remark\r\n"
        "/*\n#pragma version 4\n*/\n"
        "#pragma widths 10 to 14 by 2, 20\n#pragma facing -z\n"
        "#pragma option float gain = 0.1 from 0.1 to 2 // 100% of it\n"
        "#pragma option bool flip = true // turns\n"
        "#pragma option choice mode = fast, fine // how\n"
        "#pragma fields int $each, unused 16 - $each, unorm $each\n"
        "#pragma requires $bits != 12 // another width\n"
        "#pragma spare_code $each\n#pragma has_spare_code $option_flip\n"
        "#pragma max_error_deg $option_gain * 5.0\n#pragma z_max 0.5\n#pragma z_min -0.9999999\n"
        "#pragma exact_axes $option_mode == 1\n#pragma drifts\n"
        "const int $each = $bits / 2;\n" CODES,
        SCALAR_ONLY);
    const npk_scheme *scheme = npk_codec_scheme(open_spec("d/d.so"));
    ck_assert_str_eq(scheme->description, "caf\xC3\xA9 \"@\" ?\?/ \\ http://x");
    ck_assert_str_eq(scheme->options[0]->help, "100% of it");
    ck_assert(scheme->version == 3 && scheme->facing == -1 && scheme->default_bits == 20 &&
              scheme->widths == (NPK_WIDTH(10) | NPK_WIDTH(12) | NPK_WIDTH(14) | NPK_WIDTH(20)));
    const npk_instance *a = npk_codec_instance(open_spec("d/d.so:gain=0.1")),
                       *b = npk_codec_instance(
                           open_spec("d/d.so:bits=14,gain=2,flip=false,mode=fine"));
    ck_assert(a->has_spare_code && a->spare_code == 10 && !b->has_spare_code);
    ck_assert(a->claims == NPK_CLAIM_SAME_BITS && b->claims == (a->claims | NPK_CLAIM_EXACT_AXES));
    ck_assert(b->max_error_deg == 10 && b->z_min == -1 && b->z_max == 0.5f &&
              b->flaws == NPK_FLAW_DRIFTS);
    ck_assert(a->code_size == 4 && b->code_size == 3 && b->field_count == 2 &&
              b->fields[1].shift == 16 && b->fields[1].width == 7 &&
              b->fields[0].type == NPK_FIELD_INT);
    assert_contains(shell("normpack info d/d.so:bits=12").err, "it requires another width");
    shell_ok("normpack shader d/d.so --lang wgsl");
}
END_TEST

static const char *const mistakes[][2] = {
    {"", "m.glsl: it must define $encode and $decode, or $to_code and $from_code"},
    {"uint $to_code(vec3 n) { return 1u; }", "vec3 $from_code(uint)"},
    {"#include <kit/disc.glsl>\n\nvec2 $encode(vec3 n) {\n    return mistyped;\n}",
     "m.glsl:4:12: "},
    {"\n#include <kit/../kit/disc.glsl>\n", "m.glsl:2:1: #include takes <kit/NAME.glsl>"},
    {"#include <kit/engine.glsl>\n" MAP, "kit/engine.glsl:"},
    {MAP "#pragma width 16", "m.glsl:3:9: expected one of: description version widths"},
    {MAP "#pragma widths 40", "m.glsl:3:16: this must be from 8 to 32"},
    {MAP "#pragma widths 16 24", "expected the end of the line"},
    {MAP "#pragma widths 15", "a multiple of its 2 components"},
    {MAP "#pragma widths $bits", "must be a finite constant"},
    {MAP "#pragma widths 16\n#pragma default_bits 20", "not among its widths"},
    {MAP "#pragma version 1\n#pragma version 2", "m.glsl:4:9: \"version\" is already declared"},
    {MAP "#pragma fields uint 16", "needs $to_code"},
    {CODES "#pragma fields uint 30, uint 3", "hold 33 bits"},
    {CODES "#pragma storages unorm", "needs $encode"},
    {MAP "#pragma option int n = 9 from 0 to 3 // n", "outside this range"},
    {MAP "#pragma option bool b = true", "a // comment"},
    {MAP "#pragma option bool bits = true // b", "choose another name"},
    {MAP "#pragma z_min $encode(vec3(1)).x", "only built-in functions"},
    {MAP "const vec2 $c = $encode(vec3(1));", "needs a constant value"},
    {"vec2 $encode(vec3 n) { return $encode(n); }\nvec3 $decode(vec2 p) { return p.xyy; }",
     "calls itself"},
};

START_TEST(a_mistake_stops_every_build) {
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        write_project("m", mistakes[i][0]);
        const shell_result result = shell("make -s -C m || make -s -C m");
        ck_assert_int_ne(result.status, 0);
        assert_contains(result.err, mistakes[i][1]);
    }
}
END_TEST

START_TEST(a_formula_that_would_grow_without_end_is_refused) {
    const char *source = "float $f0(float a) { return a * a; }\n";
    for (int i = 0; i < 40; i++)
        source =
            scratch_text("%sfloat $f%d(float a) { return $f%d($f%d(a)); }\n", source, i + 1, i, i);
    write_project("big", scratch_text("%svec2 $encode(vec3 n) { return vec2($f40(n.x)); }\n"
                                      "vec3 $decode(vec2 p) { return p.xyy; }",
                                      source));
    assert_contains(shell("make -s -C big").err, "over 50000 operations");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_project_passes_untouched);
    tcase_add_test(tests, two_functions_are_a_whole_codec);
    tcase_add_test(tests, trigonometry_is_the_same_in_a_shader);
    tcase_add_test(tests, declarations_reach_the_host);
    tcase_add_test(tests, a_mistake_stops_every_build);
    tcase_add_test(tests, a_formula_that_would_grow_without_end_is_refused);
}
