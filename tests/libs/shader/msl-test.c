/* The MSL of the built-in codecs, as C++ over the stand-in in metal/. No Metal compiler sees it. */
#include <stdlib.h>

#include "printed.h"

#define COMPILE                                                                                    \
    "clang++ -xc++ -std=c++14 -fdeclspec -isystem \"$SOURCE\"/tests/libs/shader/metal -Wall "      \
    "-Wextra "                                                                                     \
    "-Wfloat-conversion -Wdouble-promotion -Wno-unused-parameter -Werror codecs.metal "

/* What a render target does on the way in and out. */
static const char target_functions[] =
    "template <uint channels, uint bits, bool is_signed> struct target {\n"
    "    enum : uint { mask = (1u << bits) - 1, top = mask >> is_signed };\n"
    "    static uint write(float4 texel) {\n"
    "        uint code = 0;\n"
    "        for (uint i = 0; i < channels; i++)\n"
    "            code |= (uint(lrint(double(texel[int(i)]) * int(top))) & mask) << i * bits;\n"
    "        return code;\n"
    "    }\n"
    "    static float4 read(uint code) {\n"
    "        float4 texel(0.0f, 0.0f, 0.0f, 1.0f);\n"
    "        for (uint i = 0; i < channels; i++) {\n"
    "            const uint field = code >> i * bits & mask;\n"
    "            const int level = int(field) - (field > top ? 1 << bits : 0);\n"
    "            texel[int(i)] = fmaxf(float(level) / float(top), -1);\n"
    "        }\n"
    "        return texel;\n"
    "    }\n"
    "};\n";

static void write_c_functions(FILE *source, size_t i, const char *pack, const char *unpack) {
    fprintf(source,
            "static uint32_t form%zu_pack(const float *p) {\n"
            "    const float3 n(p[0], p[1], p[2]);\n"
            "    return %s;\n"
            "}\n"
            "static void form%zu_unpack(uint32_t code, float *p) {\n"
            "    const float3 n = %s;\n"
            "    p[0] = n.x, p[1] = n.y, p[2] = n.z;\n"
            "}\n",
            i, pack, i, unpack);
}

static void finish_and_run(FILE *source, const form_list *forms) {
    write_answering_main(source, forms->at, forms->count);
    fclose(source);
    shell_ok(COMPILE "-O1 -o codecs");
    assert_answers("./codecs", forms, NULL);
}

START_TEST(codes_agree_with_the_library) {
    const form_list *forms = forms_of(NULL, VARIED_FORMS);
    FILE *source = start_source("codecs.metal", forms, NPK_LANGUAGE_MSL);
    for (size_t i = 0; i < forms->count; i++)
        write_c_functions(source, i, scratch_text("form%zu_pack(n)", i),
                          scratch_text("form%zu_unpack(code)", i));
    finish_and_run(source, forms);
}
END_TEST

START_TEST(texels_agree_with_the_library) {
    const form_list *forms = forms_of(NULL, USUAL_FORM);
    FILE *source = start_source("codecs.metal", forms, NPK_LANGUAGE_MSL);
    fputs(target_functions, source);
    for (size_t i = 0; i < forms->count; i++) {
        const texel_layout texel = texel_layout_of(forms->at[i].codec);
        const char *target =
            scratch_text("target<%u, %u, %d>", texel.channels, texel.bits, texel.is_signed);
        write_c_functions(source, i, scratch_text("%s::write(form%zu_to_target(n))", target, i),
                          scratch_text("form%zu_from_target(%s::read(code))", i, target));
    }
    finish_and_run(source, forms);
}
END_TEST

START_TEST(frames_agree_with_the_library) {
    const form_list *forms = forms_of(NULL, FRAME_FORMS);
    FILE *source = start_source("codecs.metal", forms, NPK_LANGUAGE_MSL);
    for (size_t i = 0; i < forms->count; i++)
        fprintf(source,
                "static uint32_t form%zu_pack_frame(const float *n, const float *t) {\n"
                "    return form%zu_pack_frame(float3(n[0], n[1], n[2]), float4(t[0], t[1], t[2], "
                "t[3]));\n"
                "}\n"
                "static void form%zu_unpack_frame(uint32_t code, float *p, float *q) {\n"
                "    float3 n;\n"
                "    float4 t;\n"
                "    form%zu_unpack_frame(code, n, t);\n"
                "    p[0] = n.x, p[1] = n.y, p[2] = n.z;\n"
                "    q[0] = t.x, q[1] = t.y, q[2] = t.z, q[3] = t.w;\n"
                "}\n",
                i, i, i, i);
    finish_and_run(source, forms);
}
END_TEST

/* Unoptimized, so that no call is inlined. */
START_TEST(codecs_with_one_prefix_share_no_symbol) {
    ck_assert_str_eq(
        shell_ok("normpack shader hexband --lang msl --tangent-bits 7 >codecs.metal && "
                 "echo 'uint entry(float3 n) { return npk_pack(n); }' >>codecs.metal && " COMPILE
                 "-c && nm -gC codecs.o | grep -oE 'npk_|entry'"),
        "entry\n");
}
END_TEST

START_TEST(every_form_compiles) {
    fclose(start_source("codecs.metal", forms_of(NULL, EVERY_FORM), NPK_LANGUAGE_MSL));
    shell_ok(COMPILE "-fsyntax-only");
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_program("clang++"))
        return;
    if (getenv("NORMPACK_EVERY_FORM")) {
        tcase_add_test(tests, every_form_compiles);
        return;
    }
    tcase_add_test(tests, codecs_with_one_prefix_share_no_symbol);
    tcase_add_test(tests, codes_agree_with_the_library);
    tcase_add_test(tests, texels_agree_with_the_library);
    tcase_add_test(tests, frames_agree_with_the_library);
}
