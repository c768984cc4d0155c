/* `normpack shader`. */
#include <stdlib.h>
#include <string.h>

#include <tests/harness.h>

START_TEST(it_prints_either_language) {
    const char *glsl = shell_ok("normpack shader stereographic:scale=2.72,bits=32 --lang glsl");
    assert_contains(glsl, "const float npk_option_scale = 2.72;");
    assert_contains(glsl, "The target is RG16_SNORM. It may be filtered");
    const char *hlsl = shell_ok("normpack shader hexband --lang HLSL --prefix g_");
    assert_contains(hlsl, "\nfloat3 g_unpack(uint code) {");
    assert_contains(hlsl, "never filter");
    ck_assert(!strstr(hlsl, "npk_"));
}
END_TEST

START_TEST(all_codecs_can_share_one_file) {
    shell_ok(
        "for plugin in \"$BUILD\"/lib/normpack/*.so; do name=$(basename \"$plugin\" .so); "
        "for lang in glsl hlsl; do "
        "normpack shader $name --lang $lang --prefix ${name}_ >>all.$lang || exit; done; done; "
        "for version in 330 '300 es' 460; do "
        "{ echo \"#version $version\"; cat all.glsl; echo 'void main() {}'; } >all.frag; "
        "glslangValidator all.frag || exit; done; echo 'void main() {}' >>all.hlsl; "
        "glslangValidator -D -V -S vert -e main all.hlsl");
}
END_TEST

static const struct {
    const char *arguments, *complaint;
} mistakes[] = {
    {"oct", "--lang"},
    {"oct --lang metal", "or hlsl, not \"metal\""},
    {"oct --lang glsl --prefix my-codec", "a prefix is up to 48"},
    {"oct:bits=17 --lang glsl", "bits"},
};

START_TEST(a_mistake_prints_no_source) {
    const shell_result result = shell("normpack shader %s", mistakes[_i].arguments);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, mistakes[_i].complaint);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_prints_either_language);
    tcase_add_loop_test(tests, a_mistake_prints_no_source, 0, COUNT_OF(mistakes));
    if (has_program("glslangValidator"))
        tcase_add_test(tests, all_codecs_can_share_one_file);
}
