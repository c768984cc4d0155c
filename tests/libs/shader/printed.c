#include "printed.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/target.h>
#include <tools/conformance/support/forms.h>
#include <tools/conformance/support/subject.h>

char *whole_language(void) {
    return scratch_text("%s/tests/libs/shader/.libs/faulty.so:codec=whole_language", build_dir);
}

char *all_codecs(void) {
    return shell_ok("ls \"$BUILD/lib/normpack\" | sed 's/.so$//'; echo '%s'", whole_language());
}

/* A codec may refuse a form, or have no shader for it. */
static void add_form_with(form_list *forms, const char *spec, uint32_t tangent_bits) {
    npk_codec *codec;
    char *text = NULL;
    if (open_target(&codec, NULL, spec, 0, NULL) != NPK_OK)
        return;
    bool is_wanted =
        npk_shader_text(&text, codec, NPK_LANGUAGE_GLSL, NULL, NULL) != NPK_ERROR_NO_SHADER;
    for (size_t i = 0; i < forms->count; i++)
        is_wanted &= strcmp(npk_codec_spec(forms->at[i].codec), npk_codec_spec(codec)) != 0;
    npk_shader_free(text);
    npk_codec_close(codec);
    ck_assert_uint_lt(forms->count, MOST_FORMS);
    if (is_wanted)
        forms->at[forms->count++] = (printed_form){open_spec("%s", spec), tangent_bits};
}

static void add_form(form_list *forms, const char *spec) { add_form_with(forms, spec, 0); }

static const char *nth_facing(size_t n) {
    return (const char *[]){"+x", "-y", "-x", "+y", "+z", "-z"}[n % 6];
}

/* Every other one fills all 32 bits. */
static void add_frame_form(form_list *forms, const char *name) {
    const uint64_t widths = npk_codec_scheme(open_spec("%s", name))->widths;
    const size_t n = forms->count;
    const char *spec =
        scratch_text("%s%cbits=%d,facing=%s", name, strchr(name, ':') ? ',' : ':',
                     widths & NPK_WIDTH(12) ? 12 : __builtin_ctzll(widths), nth_facing(n + n / 6));
    const uint32_t span = normal_bits_of(open_spec("%s", spec));
    if (span <= 24)
        add_form_with(forms, spec, n % 2 ? 31 - span : 7);
}

static void add_codec(form_list *forms, const char *name, breadth which) {
    if (which == FRAME_FORMS) {
        add_frame_form(forms, name);
        return;
    }
    const npk_codec *usual = open_spec("%s", name);
    const npk_scheme *scheme = npk_codec_scheme(usual);
    const size_t before = forms->count;
    add_form(forms, name);
    ck_assert_msg(forms->count > before, "%s has no shader", name);
    if (which == USUAL_FORM || strchr(name, '/'))
        return;
    add_form(forms, scratch_text("%s:bits=16", name));
    add_form(forms, scratch_text("%s:bits=%d,facing=%s%s", name, __builtin_ctzll(scheme->widths),
                                 nth_facing((size_t)*name % 4),
                                 scheme->storages & NPK_STORAGE_UNORM ? ",storage=unorm" : ""));
    add_form(forms,
             scratch_text("%s:bits=%d,precise=true,facing=%cz%s", name,
                          63 - __builtin_clzll(scheme->widths), scheme->facing > 0 ? '-' : '+',
                          strcmp(name, "stereographic") == 0 ? ",storage=half" : ""));
    if (which == VARIED_FORMS)
        return;
    char **specs = list_forms(name, usual, 1);
    for (char **spec = specs; *spec; spec++)
        add_form(forms, *spec);
    free_texts(specs);
}

const form_list *forms_of(const char *name, breadth which) {
    form_list *forms = scratch(1, sizeof *forms);
    for (char *rest = name ? scratch_text("%s", name) : all_codecs(); rest && *rest;)
        add_codec(forms, strsep(&rest, "\n"), which);
    ck_assert(forms->count > 0 || (name && which == FRAME_FORMS));
    return forms;
}

const char *text_of_form(const form_list *forms, size_t index, uint32_t language) {
    char *text;
    npk_error error;
    const npk_shader_options options = {sizeof options, language,
                                        .prefix = scratch_text("form%zu_", index),
                                        .tangent_bits = forms->at[index].tangent_bits};
    if (npk_shader_text_with(&text, forms->at[index].codec, &options, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    const char *copy = scratch_text("%s", text);
    npk_shader_free(text);
    return copy;
}

FILE *start_source(const char *path, const form_list *forms, uint32_t language) {
    FILE *source = fopen(path, "w");
    ck_assert_ptr_nonnull(source);
    for (size_t i = 0; i < forms->count; i++)
        fputs(text_of_form(forms, i, language), source);
    return source;
}

texel_layout texel_layout_of(const npk_codec *codec) {
    static const texel_layout layouts[] = {
        [NPK_TARGET_R8] = {1, 8, false},         [NPK_TARGET_RG8] = {2, 8, false},
        [NPK_TARGET_RGBA8] = {4, 8, false},      [NPK_TARGET_RG16] = {2, 16, false},
        [NPK_TARGET_RGB10_A2] = {3, 10, false},  [NPK_TARGET_RG8_SNORM] = {2, 8, true},
        [NPK_TARGET_RGBA8_SNORM] = {4, 8, true}, [NPK_TARGET_RG16_SNORM] = {2, 16, true},
        [NPK_TARGET_RG16F] = {2, 0, true},
    };
    return layouts[npk_shader_target(codec)];
}

void assert_answers(const char *command, const form_list *forms, bool (*exact)(const npk_codec *)) {
    FILE *questions = fopen("questions", "w+");
    ck_assert_ptr_nonnull(questions);
    for (size_t i = 0; i < forms->count; i++)
        write_questions(questions, forms->at[i], i + 1);
    rewind(questions);
    shell_ok("%s <questions >answers", command);
    FILE *answers = fopen("answers", "r");
    ck_assert_ptr_nonnull(answers);
    for (size_t i = 0; i < forms->count; i++) {
        const npk_codec *codec = forms->at[i].codec;
        agreement total = {0};
        const verdict found = judge_answers(&total, questions, answers, forms->at[i]);
        ck_assert_msg(found.outcome == PASSED, "%s: %s", npk_codec_spec(codec), found.message);
        /* The tolerances let any number of codes be neighbours, so count them too. */
        ck_assert_msg(exact && exact(codec) ? !total.other_codes && !total.other_floats
                                            : total.other_codes < total.packed / 5,
                      "%s: of %zu, %zu codes and %zu vectors are not the library's",
                      npk_codec_spec(codec), total.packed, total.other_codes, total.other_floats);
    }
    fclose(answers);
    fclose(questions);
}
