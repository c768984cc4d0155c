/* The WGSL of the built-in codecs on Dawn and naga. It fails without them: see `make
 * check-languages`. */
#include <string.h>

#include "printed.h"

#define RUN "node \"$SOURCE\"/tests/libs/shader/run-wgsl.cjs *.wgsl"
#define NAGA "$RUN_NAGA *.wgsl"

/* What a render target does on the way in and out, given its channels, bits and is_signed. */
static const char target_functions[] =
    "const mask = (1u << bits) - 1u;\n"
    "const top = mask >> is_signed;\n"
    "fn write_texel(texel: vec4f) -> u32 {\n"
    "    var code = 0u;\n"
    "    for (var i = 0u; i < channels; i++) {\n"
    "        code |= (u32(i32(round(texel[i] * f32(top)))) & mask) << (i * bits);\n"
    "    }\n"
    "    return code;\n"
    "}\n"
    "fn read_texel(code: u32) -> vec4f {\n"
    "    var texel = vec4f(0, 0, 0, 1);\n"
    "    for (var i = 0u; i < channels; i++) {\n"
    "        let field = (code >> (i * bits)) & mask;\n"
    "        let level = i32(field) - select(0, 1 << bits, field > top);\n"
    "        texel[i] = max(f32(level) / f32(top), -1);\n"
    "    }\n"
    "    return texel;\n"
    "}\n";

static void write_module(const form_list *forms, size_t i, const char *helpers, const char *pack,
                         const char *unpack) {
    write_text(scratch_text("%04zu.wgsl", i),
               scratch_text("%s%s"
                            "struct Pair { normal: vec3f, code: u32, tangent: vec4f }\n"
                            "@group(0) @binding(0) var<storage, read_write> pairs: array<Pair>;\n"
                            "@compute @workgroup_size(64)\n"
                            "fn answer(@builtin(global_invocation_id) id: vec3u) {\n"
                            "    if id.x >= arrayLength(&pairs) { return; }\n"
                            "    let asked = pairs[id.x];\n"
                            "    var tangent = vec4f();\n"
                            "    let normal = %s;\n"
                            "    pairs[id.x] = Pair(normal, %s, tangent);\n"
                            "}\n",
                            text_of_form(forms, i, NPK_LANGUAGE_WGSL), helpers, unpack, pack));
}

START_TEST(codes_agree_with_the_library) {
    const form_list *forms = forms_of(NULL, VARIED_FORMS);
    for (size_t i = 0; i < forms->count; i++)
        write_module(forms, i, "", scratch_text("form%zu_pack(asked.normal)", i),
                     scratch_text("form%zu_unpack(asked.code)", i));
    assert_answers(RUN, forms, NULL);
}
END_TEST

START_TEST(texels_agree_with_the_library) {
    const form_list *forms = forms_of(NULL, USUAL_FORM);
    for (size_t i = 0; i < forms->count; i++) {
        const texel_layout texel = texel_layout_of(forms->at[i].codec);
        write_module(
            forms, i,
            scratch_text("const channels = %uu; const bits = %uu; const is_signed = %du;\n%s",
                         texel.channels, texel.bits, texel.is_signed, target_functions),
            scratch_text("write_texel(form%zu_to_target(asked.normal))", i),
            scratch_text("form%zu_from_target(read_texel(asked.code))", i));
    }
    assert_answers(RUN, forms, NULL);
}
END_TEST

START_TEST(frames_agree_with_the_library) {
    const form_list *forms = forms_of(NULL, FRAME_FORMS);
    for (size_t i = 0; i < forms->count; i++)
        write_module(
            forms, i,
            scratch_text("fn normal_of(code: u32, tangent: ptr<function, vec4f>) -> vec3f {\n"
                         "    var normal: vec3f;\n"
                         "    form%zu_unpack_frame(code, &normal, tangent);\n"
                         "    return normal;\n"
                         "}\n",
                         i),
            scratch_text("form%zu_pack_frame(asked.normal, asked.tangent)", i),
            "normal_of(asked.code, &tangent)");
    assert_answers(RUN, forms, NULL);
}
END_TEST

START_TEST(every_form_compiles_without_a_message) {
    for (char *names = all_codecs(); *names;) {
        const char *name = strsep(&names, "\n");
        fclose(start_source(scratch_text("%s.wgsl", basename(name)), forms_of(name, EVERY_FORM),
                            NPK_LANGUAGE_WGSL));
    }
    fclose(start_source("frames.wgsl", forms_of(NULL, FRAME_FORMS), NPK_LANGUAGE_WGSL));
    shell_ok(RUN);
    assert_contains(shell_ok(NAGA), "compiled xyz.wgsl");
}
END_TEST

START_TEST(a_mistake_would_be_noticed) {
    write_text("wrong.wgsl", "fn unused() -> f32 { return 1u; }\n");
    const shell_result result = shell(RUN);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "wrong.wgsl:1: ");
    assert_contains(shell("! " NAGA).err, "Validation Error");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_mistake_would_be_noticed);
    tcase_add_test(tests, every_form_compiles_without_a_message);
    tcase_add_test(tests, codes_agree_with_the_library);
    tcase_add_test(tests, texels_agree_with_the_library);
    tcase_add_test(tests, frames_agree_with_the_library);
}
