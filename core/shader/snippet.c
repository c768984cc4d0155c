/* A snippet is constants, the plugin's source and the wrapper; pruned, then translated. */
#include <stdlib.h>
#include <string.h>

#include <core/os/fpstate.h>

#include "constants.h"
#include "language.h"
#include "prune.h"
#include "target.h"
#include "token.h"
#include "wrapper.h"

static bool is_prefix(const char *text) {
    const size_t length = strspn(text, NPKS_WORD_CHARACTERS);
    return strspn(text, NPKS_LETTERS) && !text[length] && length <= NPK_NAME_MAX &&
           strncmp(text, "gl_", 3) != 0 && !strstr(text, "__");
}

static const char *filtering_advice(const npk_instance *instance) {
    if (!npks_target_of(instance).holds_fields)
        return "Its channels hold the code's bytes: never filter or blend them.";
    if (instance->claims & NPK_CLAIM_FILTERABLE_FRONT)
        return "Filter or blend it only among normals of the facing hemisphere.";
    return instance->claims & NPK_CLAIM_FILTERABLE ? "It may be filtered and blended."
                                                   : "Never filter or blend it.";
}

static void add_heading(npks_buffer *to, const npk_codec *codec, uint32_t language,
                        const char *prefix) {
    const npk_instance *instance = npk_codec_instance(codec);
    const char *vector = language == NPK_LANGUAGE_HLSL ? "float" : "vec";
    npks_add(to, "// From normpack: %s\n//\n", npk_codec_spec(codec));
    npks_add(to, "//   uint %spack(%s3 normal)\n", prefix, vector);
    npks_add(to, "//   %s3 %sunpack(uint code)\n", vector, prefix);
    npks_add(to, "//   %s4 %sto_target(%s3 normal)\n", vector, prefix, vector);
    npks_add(to, "//   %s3 %sfrom_target(%s4 texel)\n//\n", vector, prefix, vector);
    npks_add(to, "// The target is %s. %s\n", npks_target_of(instance).name,
             filtering_advice(instance));
    if (language == NPK_LANGUAGE_GLSL)
        npks_add(to, "\nprecision highp float;\nprecision highp int;\n");
}

/* Everything in the plugin's language, needed or not. */
static npk_status assemble(npks_buffer *whole, const npk_codec *codec, npk_error *error) {
    static const char *const standard[] = {"$encode", "$decode"};
    static const char *const own[] = {"$to_code", "$from_code"};
    const char *name = npk_codec_scheme(codec)->name;
    const npk_shader *shader = npk_codec_extension(codec, NPK_EXTENSION_SHADER);
    if (!shader)
        return npks_fail(error, NPK_ERROR_NO_SHADER, "the plugin of %s has no shader", name);
    if (!NPK_HAS(npk_shader, shader, prepare) || !shader->source)
        return npks_fail(error, NPK_ERROR_PLUGIN,
                         "the npk_shader of %s needs its size, sizeof(npk_shader), and a source",
                         name);
    npk_status status = npks_add_constants(whole, codec, shader, error);
    const size_t source_start = whole->length;
    npks_add_cleaned(whole, shader->source);
    if (status == NPK_OK && !whole->failed)
        status =
            npks_check_source(whole->text + source_start,
                              npk_codec_instance(codec)->quantizer ? own : standard, name, error);
    npks_add_wrapper(whole, codec);
    return status;
}

static npk_status write_snippet(char **text, const npk_codec *codec, uint32_t language,
                                const char *prefix, npk_error *error) {
    npks_buffer whole = {0}, needed = {0}, snippet = {0};
    npk_status status = assemble(&whole, codec, error);
    if (status == NPK_OK && !whole.failed)
        npks_add_pruned(&needed, whole.text);
    if (needed.text && !needed.failed) {
        add_heading(&snippet, codec, language, prefix);
        npks_add_translated(&snippet, needed.text, language, prefix);
    }
    free(whole.text);
    free(needed.text);
    if (snippet.text && !snippet.failed) {
        *text = snippet.text;
        return NPK_OK;
    }
    free(snippet.text);
    return status != NPK_OK ? status : npks_fail(error, NPK_ERROR_MEMORY, "out of memory");
}

npk_status npk_shader_text(char **text, const npk_codec *codec, uint32_t language,
                           const char *prefix, npk_error *error) {
    if (text)
        *text = NULL;
    if (!text || !codec)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "text and codec must not be NULL");
    if (language != NPK_LANGUAGE_GLSL && language != NPK_LANGUAGE_HLSL)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "language %u is not an NPK_LANGUAGE_*",
                         language);
    if (prefix && !is_prefix(prefix))
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "a prefix is up to %d ASCII letters, digits and '_'; it starts with a "
                         "letter but not with \"gl_\", and has no \"__\"",
                         NPK_NAME_MAX);
    const fenv_t hosts = npki_fenv_enter();
    const npk_status status = write_snippet(text, codec, language, prefix ? prefix : "npk_", error);
    fesetenv(&hosts);
    return status;
}

void npk_shader_free(char *text) { free(text); }
