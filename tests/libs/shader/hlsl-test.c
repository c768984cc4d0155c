/* The HLSL of the built-in codecs under DXC and FXC. It fails without them: see `make
 * check-languages`. */
#include <string.h>

#include "printed.h"

#define DXC "$RUN_DXC *.hlsl"
#define FXC "$RUN_FXC *.hlsl"

/* DXC warns of every function, but generates code only for those that are called. */
static void write_shader(const char *name) {
    const size_t called = forms_of(name, VARIED_FORMS)->count;
    FILE *source =
        start_source(scratch_text("%s.hlsl", npk_codec_scheme(open_spec("%s", name))->name),
                     forms_of(name, EVERY_FORM), NPK_LANGUAGE_HLSL);
    fputs("float4 main(float4 p : TEXCOORD0) : SV_Target {\n    float4 sum = p;\n", source);
    for (size_t i = 0; i < called; i++)
        fprintf(source,
                "    sum += form%zu_to_target(form%zu_from_target(p));\n"
                "    sum.xyz += form%zu_unpack(form%zu_pack(p.xyz));\n",
                i, i, i, i);
    fputs("    return sum;\n}\n", source);
    fclose(source);
}

static void assert_both_compile(const char *last) {
    assert_contains(shell_ok(DXC), scratch_text("compiled %s", last));
    assert_contains(shell_ok(FXC), scratch_text("compiled %s", last));
}

START_TEST(every_form_compiles) {
    for (char *names = all_codecs(); *names;)
        write_shader(strsep(&names, "\n"));
    assert_both_compile("whole_language.hlsl");
}
END_TEST

START_TEST(frames_compile) {
    const form_list *forms = forms_of(NULL, FRAME_FORMS);
    FILE *source = start_source("frames.hlsl", forms, NPK_LANGUAGE_HLSL);
    fputs("float4 main(float3 n : NORMAL, float4 t : TANGENT) : SV_Target {\n", source);
    for (size_t i = 0; i < forms->count; i++)
        fprintf(source, "    form%zu_unpack_frame(form%zu_pack_frame(n, t), n, t);\n", i, i);
    fputs("    return t + n.xyzz;\n}\n", source);
    fclose(source);
    assert_both_compile("frames.hlsl");
}
END_TEST

/* Nothing here runs Direct3D, but FXC works out a shader whose input is constant. It leaves
 * loops with a switch alone, so their bit is masked. */
START_TEST(fxc_reads_the_whole_language_as_glsl_does) {
    FILE *source =
        start_source("all.hlsl", forms_of(whole_language(), USUAL_FORM), NPK_LANGUAGE_HLSL);
    fputs("int main() : SV_Target { return 1000 + (form0_failures(1) & ~4); }\n", source);
    fclose(source);
    assert_contains(shell_ok(FXC), "mov o0.x, l(1000)");
}
END_TEST

START_TEST(a_warning_would_be_noticed) {
    write_text("wrong.hlsl", "float2 unused(float3 v) { return v; }\n"
                             "float4 main() : SV_Target { return 0; }\n");
    const shell_result result = shell(DXC);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "implicit truncation");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_warning_would_be_noticed);
    tcase_add_test(tests, every_form_compiles);
    tcase_add_test(tests, frames_compile);
    tcase_add_test(tests, fxc_reads_the_whole_language_as_glsl_does);
}
