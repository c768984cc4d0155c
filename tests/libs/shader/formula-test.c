/* `normpack new --formula`, and the tutorial that starts from it. */
#include <stdlib.h>
#include <string.h>

#include <tests/harness.h>

/* All the forms take a quarter of a minute, and are left to `make check-languages`. */
static const char *assert_passes(const char *name) {
    const char *report =
        getenv("NORMPACK_EVERY_FORM")
            ? shell_ok("make -C %s check", name)
            : shell_ok("cd %s && make -s && normpack check ./%s.so:bits=16", name, name);
    assert_contains(report, "passed   shader-c");
    assert_contains(report, " 0 warnings");
    return report;
}

START_TEST(the_project_passes_untouched) {
    assert_contains(shell_ok("normpack new --formula my-codec"), "your formula in my-codec.glsl");
    ck_assert_str_eq(shell_ok("make -s -C my-codec CFLAGS=-Werror 2>&1"), "");
    assert_contains(assert_passes("my-codec"), "the largest error measured is 0.95");
    assert_contains(shell_ok("normpack --config my-codec/normpack.ini list"), "my-codec  ok");
    ck_assert_str_eq(shell_ok("cd my-codec && make -s clean && LC_ALL=C ls"),
                     "Makefile\nextensions.h\nmy-codec.glsl\nnormpack.ini\nscheme.c\n");
}
END_TEST

#define WRITE_LAMBERT                                                                              \
    "normpack new --formula lambert && cd lambert && "                                             \
    "awk '/^```$/ { on = 0 } on; /^```glsl$/ { on = 1 }' \"$SOURCE\"/docs/reference/plugins.md "   \
    ">sound && "                                                                                   \
    "cp sound lambert.glsl && "
#define CHECK_LAMBERT "make -s && normpack check ./lambert.so:bits=16"

START_TEST(the_tutorials_codec_passes_and_comes_out_in_every_language) {
    shell_ok(WRITE_LAMBERT "true");
    assert_passes("lambert");
    shell_ok("cd lambert && grep '^normpack shader ./lambert.so' "
             "\"$SOURCE\"/docs/reference/plugins.md | sh -e");
    static const char *const printed[][2] = {
        {"out.glsl", "vec3 npk_unpack(uint code)"},
        {"out.hlsl", "float3 npk_unpack(uint code)"},
        {"out.wgsl", "fn npk_unpack(code: u32)"},
        {"out.metal", "float3 npk_unpack(uint code)"},
        {"out.h", "void lambert_unpack(uint32_t code"},
    };
    for (size_t i = 0; i < COUNT_OF(printed); i++) {
        const char *text = read_file(scratch_text("lambert/%s", printed[i][0]), NULL);
        assert_contains(text, printed[i][1]);
        assert_contains(text, "-z itself is the whole rim");
    }
}
END_TEST

START_TEST(the_tutorials_mistakes_are_caught) {
    static const char *const spoilers[][2] = {
        {"s/above > 1e-30/true/", "failed   finite"},
        {"s/min(dot(p, p), 1.0)/dot(p, p)/", "failed   every-code"},
    };
    shell_ok(WRITE_LAMBERT "true");
    for (size_t i = 0; i < COUNT_OF(spoilers); i++)
        assert_contains(shell("cd lambert && sed '%s' sound >lambert.glsl && " CHECK_LAMBERT
                              " --only %s",
                              spoilers[i][0], strrchr(spoilers[i][1], ' '))
                            .out,
                        spoilers[i][1]);
}
END_TEST

START_TEST(gcc_vectorizes_both_loops) {
    shell_ok("normpack new --formula fresh && " WRITE_LAMBERT "true");
    static const char *const projects[] = {"fresh", "lambert"};
    for (size_t i = 0; i < COUNT_OF(projects); i++)
        ck_assert_str_eq(shell_ok("make -s -C %s CC=gcc CFLAGS=-fopt-info-vec 2>&1 | "
                                  "grep '^scheme.c.*loop vectorized' | cut -d: -f2 | uniq | wc -l",
                                  projects[i]),
                         "2\n");
}
END_TEST

START_TEST(a_formula_may_have_three_components) {
    shell_ok("normpack new --formula plain");
    write_text("plain/plain.glsl", "vec3 $encode(vec3 n) { return n; }\n"
                                   "vec3 $decode(vec3 p) {\n"
                                   "    p = clamp(p, -1.0, 1.0);\n"
                                   "    return dot(p, p) > 1e-12 ? normalize(p) : vec3(0, 0, 1);\n"
                                   "}\n");
    assert_contains(shell_ok("cd plain && make -s && normpack check ./plain.so:bits=15"),
                    "passed   shader-c");
}
END_TEST

START_TEST(a_mistake_stops_every_build_at_its_line) {
    shell_ok("normpack new --formula wrong");
    write_text("wrong/wrong.glsl", "vec2 $encode(vec3 n) {\n    return mistyped;\n}\n");
    for (int attempt = 0; attempt < 2; attempt++) {
        const shell_result result = shell("make -s -C wrong");
        ck_assert_int_ne(result.status, 0);
        assert_contains(result.err, "wrong.glsl:2:12: ");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_project_passes_untouched);
    tcase_add_test(tests, the_tutorials_codec_passes_and_comes_out_in_every_language);
    if (getenv("NORMPACK_EVERY_FORM"))
        return;
    tcase_add_test(tests, the_tutorials_mistakes_are_caught);
    if (has_program("gcc"))
        tcase_add_test(tests, gcc_vectorizes_both_loops);
    tcase_add_test(tests, a_formula_may_have_three_components);
    tcase_add_test(tests, a_mistake_stops_every_build_at_its_line);
}
