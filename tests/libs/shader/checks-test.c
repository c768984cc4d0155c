/* What the command does with a GPU: the shader checks on faulty shaders, and the benchmark. */
#include <stdio.h>
#include <string.h>

#include "gpu.h"

#define FAULTY "\"$BUILD/tests/libs/shader/.libs/faulty.so\":codec="
#define ONE_FORM ",bits=16,storage=snorm,precise=false,facing=+z"

static const struct {
    const char *spec, *check, *clue;
} faults[] = {
    {"lower_half" ONE_FORM, "shader-decode", "degrees apart"},
    {"lower_half" ONE_FORM, "shader-target", "in RG8_SNORM: for code"},
    {"one_corner,bits=16,storage=unorm,precise=false", "shader-decode",
     "for code 0x0 the shader's unpack gives (0, 0, 1)"},
    {"one_corner,bits=32,storage=unorm,precise=false", "shader-decode", "for code 0x0 "},
    {"one_inner_code" ONE_FORM, "shader-decode", "for code 0xED4D "},
    {"nan_at_pole" ONE_FORM, "shader-decode", "nan"},
    {"not_unit" ONE_FORM, "shader-decode", "of length 1.00001"},
    {"slightly_turned" ONE_FORM, "shader-decode", "where rounding explains 0.0001"},
    {"sign_of_zero" ONE_FORM, "shader-encode", "pack gives code 0x0"},
    {"sign_of_zero" ONE_FORM, "shader-target", "to_target gives code 0x0"},
    {"truncates" ONE_FORM, "shader-encode", "Rounding does not explain"},
    {"slightly_biased,bits=32,storage=snorm,precise=false", "shader-encode", "Rounding does not"},
    {"stray_bits" ONE_FORM, "shader-encode", "bits outside the layout"},
    {"one_width,storage=unorm,precise=false", "shader-decode", "bits=20"},
    {"typo" ONE_FORM, "shader-compiles", "line 12, column 5: \"mistyped\" is not declared"},
    {"not_in_hlsl" ONE_FORM, "shader-compiles", "line 12, column 5: \"mod\" is not among"},
    {"shared_name" ONE_FORM, "shader-compiles", "its name must start with $"},
    {"desktop_only" ONE_FORM, "shader-compiles", "does not take vec2 and int"},
    {"lower_half" ONE_FORM, "shader-es", "degrees apart"},
};

START_TEST(the_intended_check_catches_the_fault) {
    const shell_result result =
        shell("normpack check " FAULTY "%s --only %s", faults[_i].spec, faults[_i].check);
    assert_contains(result.out, scratch_text("failed   %s", faults[_i].check));
    assert_contains(result.out, faults[_i].clue);
    ck_assert_int_eq(result.status, 1);
}
END_TEST

START_TEST(a_sound_shader_passes_all_six) {
    const char *report = shell_ok("normpack check " FAULTY "faithful" ONE_FORM " --only shader");
    assert_contains(report, "\n6 passed, 0 failed, 0 crashed, 0 warnings, 0 skipped\n");
    assert_contains(report, "all 65536 codes");
}
END_TEST

static const struct {
    const char *command, *reason;
} skips[] = {
    {"normpack check " FAULTY "no_shader", "the plugin of no_shader has no shader"},
    {"normpack check " FAULTY "faithful,bits=32", "has no shader: 32 bits need float64"},
    {"CC=/nonexistent __EGL_VENDOR_LIBRARY_FILENAMES=none normpack check oct", "no EGL device"},
};

START_TEST(what_does_not_run_is_skipped_and_never_passed) {
    const char *report = shell_ok("%s --only shader", skips[_i].command);
    assert_contains(report, "\n0 passed, 0 failed, 0 crashed");
    assert_contains(report, skips[_i].reason);
}
END_TEST

START_TEST(the_whole_language_keeps_its_meaning) {
    assert_contains(shell_ok("normpack check " FAULTY "whole_language" ONE_FORM " --only shader"),
                    "\n6 passed, 0 failed");
}
END_TEST

START_TEST(c_loops_may_have_a_shader_beside_them) {
    assert_contains(
        shell_ok(
            "normpack new mine && sed '/^#/d' \"$SOURCE/plugins/template/formula/template.glsl\" "
            ">mine/mine.glsl && make -s -C mine && "
            "normpack check mine/mine.so:bits=16,storage=snorm,precise=false,"
            "facing=+z --only shader"),
        "\n6 passed, 0 failed");
}
END_TEST

START_TEST(the_benchmark_times_three_passes) {
    const shell_result result =
        shell("normpack bench --gpu --codec oct --codec " FAULTY "no_shader");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, "3840x2160");
    assert_contains(result.err, "no_shader has no shader");
    assert_contains(result.out, "\nRG8_SNORM");
    char *row = strstr(result.out, "\nRG8_SNORM") + strlen("\nRG8_SNORM");
    const double copy = strtod(row, &row), smooth = strtod(row, &row);
    ck_assert_double_eq_tol(strtod(row, &row), smooth / copy, 0.02);
    ck_assert(copy > 0 && smooth > 0 && strtod(row, &row) > 0);
}
END_TEST

START_TEST(the_benchmark_needs_a_context) {
    const shell_result result =
        shell("__EGL_VENDOR_LIBRARY_FILENAMES=none normpack bench --gpu --codec oct");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "no EGL device");
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_gpu())
        return;
    tcase_add_loop_test(tests, the_intended_check_catches_the_fault, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_sound_shader_passes_all_six);
    tcase_add_loop_test(tests, what_does_not_run_is_skipped_and_never_passed, 0, COUNT_OF(skips));
    tcase_add_test(tests, the_whole_language_keeps_its_meaning);
    tcase_add_test(tests, c_loops_may_have_a_shader_beside_them);
    tcase_add_test(tests, the_benchmark_times_three_passes);
    tcase_add_test(tests, the_benchmark_needs_a_context);
}
