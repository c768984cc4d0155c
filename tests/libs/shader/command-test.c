/* `normpack shader`. */
#include <stdlib.h>
#include <string.h>

#include <tests/harness.h>

START_TEST(it_prints_the_language_asked_for) {
    const char *glsl = shell_ok("normpack shader stereographic:scale=2.72,bits=32 --lang glsl");
    assert_contains(glsl, "vec2 p = stored * 2.72;");
    assert_contains(glsl, "The target is RG16_SNORM. It may be filtered");
    const char *hlsl = shell_ok("normpack shader hexband --lang HLSL --prefix g_");
    assert_contains(hlsl, "\nfloat3 g_unpack(uint code) {");
    assert_contains(hlsl, "never filter");
    ck_assert(!strstr(hlsl, "npk_"));
    assert_contains(shell_ok("normpack shader oct --lang wgsl"),
                    "\nfn npk_unpack(code: u32) -> vec3f {");
    assert_contains(shell_ok("normpack shader oct --lang msl"),
                    "static inline float3 npk_unpack(uint code) {");
    assert_contains(shell_ok("normpack shader oct --lang c"),
                    " uint32_t oct_pack(const float normal[3]) {");
}
END_TEST

static const struct {
    const char *arguments, *advice;
} headings[] = {
    {"oct", "WebGPU cannot.\n// There, use oct:version=1,bits=16,storage=unorm,"},
    {"oct:storage=unorm", "WebGPU can all draw to it.\n\n"},
    {"oct:bits=32", "storage=unorm,precise=false,facing=+z\n// Every API can draw the packed code"},
    {"meshopt", "cannot.\n// Every API can draw the packed code to an integer target."},
    {"stereographic-view", "EXT_color_buffer_float"},
    {"oct:bits=22 --target rgb10a2", "The normal is in R, G and B. A is yours."},
    {"oct:bits=20,storage=unorm --target rgb10a2", "RGB10_A2. Filter or blend it only among"},
    {"oct:bits=20 --target rgb10a2", "never filter or blend them.\n// The normal is in R and G."},
};

START_TEST(the_first_comment_says_who_can_draw) {
    assert_contains(shell_ok("normpack shader %s --lang wgsl", headings[_i].arguments),
                    headings[_i].advice);
}
END_TEST

/* Through the Metal text, which runs as C++. The wrapper is the same in every language. */
START_TEST(rgb10a2_holds_the_code_in_red_and_green) {
    static const char *const specs[] = {"oct:bits=20,storage=unorm",
                                        "oct:bits=20,storage=unorm,precise=true",
                                        "oct:bits=20",
                                        "hexband:bits=20",
                                        "xyz:bits=18",
                                        "draco:bits=20",
                                        "oct"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        shell_ok("normpack shader %s --lang msl --target rgb10a2 --prefix c%zu_ >>all.cc && echo "
                 "'failed |= !HOLDS(c%zu_) << %zu;' >>calls",
                 specs[i], i, i, i);
    write_text("main.cc",
               "#include \"all.cc\"\n"
               "#define HOLDS(p) holds(p##pack, p##unpack, p##to_target, p##from_target)\n"
               "template <class P, class U, class T, class F> bool holds(P pack, U unpack, T to, F "
               "from) {\n"
               "    for (float i = 0; i < 2000; i++) {\n"
               "        const float3 n(sinf(i), cosf(i * 1.7f), sinf(i * 0.3f + 1));\n"
               "        const float4 t = to(n);\n"
               "        const float r = rintf(t.x * 1023), g = rintf(t.y * 1023);\n"
               "        const float3 back = from(float4(r / 1023, g / 1023, 0.7f, 1.0f));\n"
               "        if (uint(r + 1024 * g) != pack(n) || t.z != 0 || t.w != 0 ||\n"
               "            !(metal::distance(back, unpack(pack(n))) < 1e-5f))\n"
               "            return false;\n"
               "    }\n"
               "    return true;\n"
               "}\n"
               "int main() {\n    int failed = 0;\n#include \"calls\"\n    return failed;\n}\n");
    shell_ok("clang++ -std=c++14 -fdeclspec -isystem \"$SOURCE\"/tests/libs/shader/metal main.cc "
             "&& ./a.out");
}
END_TEST

/* The rim of hemioct has z = 0, whose sign a fused and negated product loses. */
START_TEST(a_mirrored_zero_keeps_its_sign_where_products_fuse) {
    write_text(
        "main.c",
        "#include \"hemioct.h\"\nvolatile uint32_t rim = 0x7F;\nint main(void) {\n    float n[3];\n"
        "    hemioct_unpack(rim, n);\n    volatile float z = n[2];\n    return z != 0 || "
        "!signbit(z);\n}\n");
    shell_ok("normpack shader hemioct:facing=-z --lang c >hemioct.h && cc -O3 -march=native "
             "-ffp-contract=fast -fno-trapping-math main.c -lm && ./a.out");
}
END_TEST

START_TEST(a_formula_alone_comes_as_c) {
    write_text(
        "mine.glsl",
        "vec2 $encode(vec3 n) { return n.yx; }\nvec3 $decode(vec2 p) { return vec3(p, 7.0); }\n");
    write_text(
        "main.c",
        "#include \"mine.h\"\nint main(void) {\n    float n[3] = {1, 2, 3}, p[3];\n"
        "    formula_to_components(n, p);\n    formula_from_components(p, n);\n"
        "    return formula_component_count != 2 || n[0] != 2 || n[1] != 1 || n[2] != 7;\n}\n");
    shell_ok("normpack shader --formula mine.glsl --lang c >mine.h && cc main.c && ./a.out");
    write_text("mine.glsl", "\nvec2 $encode(vec3 n) { return n.xy * $bits; }");
    assert_contains(shell("normpack shader --formula mine.glsl --lang c").err,
                    "mine.glsl:2:38: \"$bits\" is not declared");
}
END_TEST

/* Its shader knows two codes, 14 and 15, for its own +z and -z. */
START_TEST(a_version_1_plugin_gets_facing_and_frames) {
    write_text("main.c",
               "#include \"axes.h\"\nint main(void) {\n"
               "    const float down[] = {0, -1, 0}, right[] = {1, 0, 0, -1};\n"
               "    float n[3], t[4];\n"
               "    const uint32_t code = axes_pack_frame(down, right);\n"
               "    axes_unpack_frame(code, n, t);\n"
               "    return code != (14 | 32 << 8 | 1 << 15) || n[0] || n[1] != -1 || n[2] ||\n"
               "           t[0] != 1 || t[1] || t[2] || t[3] != -1;\n}\n");
    shell_ok("v1=\"$SOURCE/tests/install/v1\" && ${CC:-cc} -shared -fPIC -I\"$v1\" "
             "\"$v1/plugin.c\" -lm -o axes.so && "
             "normpack shader ./axes.so:facing=-y --lang c --tangent-bits 7 >axes.h && cc main.c "
             "-lm && ./a.out");
    assert_contains(shell_ok("normpack check ./axes.so:facing=-y,base=10 --only facing"),
                    "passed   facing");
}
END_TEST

START_TEST(all_codecs_can_share_one_file) {
    shell_ok(
        "for plugin in \"$BUILD\"/lib/normpack/*.so; do name=$(basename \"$plugin\" .so); "
        "for lang in glsl hlsl; do "
        "normpack shader $name --lang $lang --prefix ${name}_ --tangent-bits 5 >>all.$lang || "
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
    {"oct --lang metal", "msl or c, not \"metal\""},
    {"oct --lang glsl --prefix my-codec", "a prefix is up to 48"},
    {"oct:bits=17 --lang glsl", "bits"},
    {"--lang c", "either a SPEC or --formula"},
    {"--formula absent.glsl --lang c", "cannot read absent.glsl"},
    {"oct:bits=22 --lang glsl --tangent-bits 10", "from 2 to 9, not 10"},
    {"oct --lang glsl --tangent-bits 0", "--tangent-bits"},
    {"--formula /dev/null --lang c --tangent-bits 7", "no tangent frames"},
    {"--formula /dev/null --lang wgsl", "only as C"},
    {"oct --lang glsl --target rgba8", "--target is rgb10a2"},
    {"oct --lang c --target rgb10a2", "C has no render target"},
    {"oct:bits=32 --lang glsl --target rgb10a2", "hold 30 bits"},
    {"meshopt:bits=20 --lang glsl --target rgb10a2", "hold 30 bits"},
};

START_TEST(a_mistake_prints_no_source) {
    const shell_result result = shell("normpack shader %s", mistakes[_i].arguments);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, mistakes[_i].complaint);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_prints_the_language_asked_for);
    tcase_add_loop_test(tests, a_mistake_prints_no_source, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, the_first_comment_says_who_can_draw, 0, COUNT_OF(headings));
    tcase_add_test(tests, a_mirrored_zero_keeps_its_sign_where_products_fuse);
    tcase_add_test(tests, a_formula_alone_comes_as_c);
    tcase_add_test(tests, a_version_1_plugin_gets_facing_and_frames);
    if (has_program("clang++"))
        tcase_add_test(tests, rgb10a2_holds_the_code_in_red_and_green);
    if (has_program("glslangValidator"))
        tcase_add_test(tests, all_codecs_can_share_one_file);
}
