/* A snippet is options, tables, the plugin's source and the wrapper: parsed, lowered to what a
 * language has, pruned and printed. */
#include <stdlib.h>

#include <core/os/fpstate.h>
#include <normpack/frame.h>

#include "constants.h"
#include "heading.h"
#include "wrapper.h"
#include <libs/shader/lower/prune.h>
#include <libs/shader/parse/parse.h>

typedef struct {
    npk_shader_options options;
    const npk_codec *codec; /* NULL for a formula alone */
    const char *source, *origin;
} request;

static const data_type code = {BASE_UINT, 1, 0}, normal = {BASE_FLOAT, 3, 0},
                       texel = {BASE_FLOAT, 4, 0};

static bool is_prefix(const char *text) {
    const size_t length = strspn(text, NPKS_WORD_CHARACTERS);
    return strspn(text, NPKS_LETTERS) && !text[length] && length <= NPK_NAME_MAX &&
           strncmp(text, "gl_", 3) != 0 && !strstr(text, "__");
}

static const char *default_prefix(unit *u, const request *asked) {
    if (!asked->codec || asked->options.language != NPK_LANGUAGE_C)
        return asked->codec ? "npk_" : "formula_";
    const char *name = asked->origin;
    char *prefix = npks_text(u, "%s%s_", strspn(name, NPKS_LETTERS) ? "" : "npk_", name),
         *to = prefix;
    for (const char *at = prefix; *at; at++)
        if (strspn(at, "-_") < 2)
            *to++ = (char)(*at == '-' ? '_' : *at);
    *to = '\0';
    return prefix;
}

/* The function of that name that is defined with one parameter and these types, or NULL. */
static symbol *function_named(unit *u, const char *name, data_type result, data_type parameter) {
    for (symbol *s = npks_word(u, name, strlen(name))->meaning; s; s = s->hidden)
        if (s->definition && s->parameter_count == 1 && same_type(s->type, result) &&
            same_type(s->parameters[0]->type, parameter) && !s->parameters[0]->is_out)
            return s;
    return NULL;
}

/* A function of frame.glsl, which is parsed last. */
static symbol *frame_function(unit *u, bool is_c, const char *name) {
    name = npks_text(u, "$%s%s", is_c ? "std_" : "", name);
    return npks_word(u, name, strlen(name))->meaning;
}

static symbol *spare_function(unit *u, const char *name, bool is_defined) {
    return is_defined ? npks_word(u, name, strlen(name))->meaning : NULL;
}

/* Requires a function from a normal to `stored`, and one back. */
static void require_pair(unit *u, const char *there, const char *back, data_type stored) {
    const char *name = npks_type_name(u, stored);
    if (!function_named(u, there, stored, normal) || !function_named(u, back, normal, stored))
        npks_refuse(u, "it must define %s and %s, as %s %s(vec3) and vec3 %s(%s)", there, back,
                    name, there, back, name);
}

/* Parses the unit's source, and empties it. */
static void parse_generated(printer *p, block *program, source_kind kind) {
    npks_parse(p->u, program, npks_contents(p->u, &p->u->source), kind, p->prefix);
    p->u->source.length = 0;
}

static void print_needed(printer *p, block program, symbol *const *roots, size_t count) {
    if (p->language->is_lowered)
        npks_lower(p->u, &program, p->language->lacks);
    for (size_t i = 0; i < count; i++)
        if (roots[i])
            npks_keep(p->u, roots[i]);
    npks_prune(&program);
    npks_print_program(p, program);
}

/* The same text may be included twice, but two texts with one prefix must clash. */
static void add_body(printer *p) {
    unit *u = p->u;
    const char *body = npks_contents(u, &u->body);
    const bool is_c = p->language == &npks_c;
    const uint32_t hash = npks_hash(body, u->body.length);
    if (is_c)
        npks_add(&u->text, "#ifndef %s%08X_H\n#define %s%08X_H\n\n", p->prefix, hash, p->prefix,
                 hash);
    if (p->language->preamble)
        p->language->preamble(p);
    npks_add_span(&u->text, body, u->body.length);
    if (is_c)
        npks_add(&u->text, "\n#undef %s\n\n#endif\n", npks_c_inline(p));
}

static void write_codec(printer *p, const request *asked) {
    unit *u = p->u;
    const npk_instance *instance = npk_codec_instance(asked->codec);
    const npk_shader *shader = npk_codec_extension(asked->codec, NPK_EXTENSION_SHADER);
    const bool is_c = p->language == &npks_c;
    const npks_form form = {asked->codec,
                            asked->options.target ? npks_shared_target(instance)
                                                  : npks_target_of(instance),
                            asked->options.tangent_bits, is_c};
    block program = {0};
    npks_add_options(&u->source, asked->codec);
    parse_generated(p, &program, SOURCE_OPTIONS);
    u->status = npks_add_tables(&u->source, asked->codec, shader, u->error);
    if (u->status != NPK_OK)
        return;
    parse_generated(p, &program, SOURCE_LIBRARY);
    npks_parse(u, &program, asked->source, SOURCE_PLUGIN, p->prefix);
    if (instance->quantizer)
        require_pair(u, "$to_code", "$from_code", code);
    else
        require_pair(u, "$encode", "$decode", type_of(BASE_FLOAT, instance->components));
    npks_add_wrapper(&u->source, &form);
    parse_generated(p, &program, SOURCE_LIBRARY);
    const bool has_spare_texel = !is_c && npks_spare_texel_of(&form).channels;
    symbol *const roots[] = {function_named(u, is_c ? "$std_pack" : "$pack", code, normal),
                             function_named(u, is_c ? "$std_unpack" : "$unpack", normal, code),
                             form.tangent_bits ? frame_function(u, is_c, "pack_frame") : NULL,
                             form.tangent_bits ? frame_function(u, is_c, "unpack_frame") : NULL,
                             is_c ? NULL : function_named(u, "$to_target", texel, normal),
                             is_c ? NULL : function_named(u, "$from_target", normal, texel),
                             spare_function(u, "$is_spare", !is_c && instance->has_spare_code),
                             spare_function(u, "$spare_texel", has_spare_texel),
                             spare_function(u, "$is_spare_texel", has_spare_texel)};
    print_needed(p, program, roots, sizeof roots / sizeof(symbol *));
    if (is_c)
        npks_c_codec_calls(p, roots[0], roots[1]);
    if (is_c && instance->has_spare_code)
        npks_c_spare_calls(p, instance->spare_code, npks_code_mask(asked->codec));
    if (is_c && form.tangent_bits)
        npks_c_frame_calls(p, roots[2], roots[3]);
    npks_add_heading(p, &form);
    add_body(p);
}

static void write_formula(printer *p, const request *asked) {
    unit *u = p->u;
    block program = {0};
    npks_parse(u, &program, asked->source, SOURCE_PLUGIN, p->prefix);
    const data_type stored =
        type_of(BASE_FLOAT, function_named(u, "$encode", normal, normal) ? 3 : 2);
    require_pair(u, "$encode", "$decode", stored);
    symbol *encode = function_named(u, "$encode", stored, normal),
           *decode = function_named(u, "$decode", normal, stored);
    p->may_fuse = true;
    print_needed(p, program, (symbol *[]){encode, decode}, 2);
    npks_c_formula_calls(p, encode, decode);
    npks_add(&u->text,
             "// From normpack: a formula alone, without the guard and the quantizer.\n\n");
    add_body(p);
}

static const language *language_of(uint32_t id) {
    switch (id) {
    case NPK_LANGUAGE_GLSL:
        return &npks_glsl;
    case NPK_LANGUAGE_HLSL:
        return &npks_hlsl;
    case NPK_LANGUAGE_WGSL:
        return &npks_wgsl;
    case NPK_LANGUAGE_MSL:
        return &npks_msl;
    default:
        return &npks_c;
    }
}

static void write_text(unit *u, const request *asked, char **text) {
    if (setjmp(u->way_out))
        return;
    printer p = {.u = u, .language = language_of(asked->options.language)};
    p.prefix = asked->options.prefix ? asked->options.prefix : default_prefix(u, asked);
    (asked->codec ? write_codec : write_formula)(&p, asked);
    if (u->status != NPK_OK)
        return;
    npks_contents(u, &u->text);
    *text = u->text.text;
    u->text.text = NULL;
}

static npk_status translate(char **text, const request *asked, npk_error *error) {
    if (!NPKI_CAN_JUMP)
        return npks_fail(error, NPK_ERROR_CONFIG,
                         "printing a shader needs setjmp, which this C library lacks; print it "
                         "ahead of time with `normpack shader`");
    unit *u = calloc(1, sizeof *u);
    if (!u)
        return npks_fail(error, NPK_ERROR_MEMORY, "out of memory");
    u->error = error;
    u->origin = asked->origin;
    u->is_file = !asked->codec;
    const npki_fenv hosts = npki_fenv_enter();
    write_text(u, asked, text);
    npki_fenv_leave(hosts);
    const npk_status status = u->status;
    npks_free_unit(u);
    return status;
}

static npk_status take_options(request *asked, const npk_shader_options *given, npk_error *error) {
    if (!given || !NPK_HAS(npk_shader_options, given, prefix))
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "options need their size, sizeof(npk_shader_options)");
    memcpy(&asked->options, given, given->size < sizeof *given ? given->size : sizeof *given);
    if (given->language < NPK_LANGUAGE_GLSL || given->language > NPK_LANGUAGE_C)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "language %u is not an NPK_LANGUAGE_*",
                         given->language);
    if (given->prefix && !is_prefix(given->prefix))
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "a prefix is up to %d ASCII letters, digits and '_'; it starts with a "
                         "letter but not with \"gl_\", and has no \"__\"",
                         NPK_NAME_MAX);
    if (given->target && given->language == NPK_LANGUAGE_C)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "C has no render target");
    if (given->target && given->target != NPK_TARGET_RGB10_A2)
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "the target is 0 or NPK_TARGET_RGB10_A2, not %u", given->target);
    return NPK_OK;
}

static npk_status check_frames(const npk_codec *codec, uint32_t tangent_bits, npk_error *error) {
    npk_frame *frame = NULL;
    const npk_status status =
        tangent_bits ? npk_frame_open(&frame, codec, tangent_bits, error) : NPK_OK;
    npk_frame_close(frame);
    return status;
}

npk_status npk_shader_text_with(char **text, const npk_codec *codec,
                                const npk_shader_options *options, npk_error *error) {
    if (text)
        *text = NULL;
    if (!text || !codec)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "text and codec must not be NULL");
    request asked = {.codec = codec, .origin = npk_codec_scheme(codec)->name};
    npk_status status = take_options(&asked, options, error);
    if (status == NPK_OK)
        status = check_frames(codec, asked.options.tangent_bits, error);
    if (status != NPK_OK)
        return status;
    if (asked.options.target && npks_code_mask(codec) >> 20)
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "R and G of RGB10_A2 hold 20 bits, and the codes of %s reach beyond that",
                         npk_codec_spec(codec));
    const npk_shader *shader = npk_codec_extension(codec, NPK_EXTENSION_SHADER);
    if (!shader)
        return npks_fail(error, NPK_ERROR_NO_SHADER, "the plugin of %s has no shader",
                         asked.origin);
    if (!NPK_HAS(npk_shader, shader, prepare) || !shader->source)
        return npks_fail(error, NPK_ERROR_PLUGIN,
                         "the npk_shader of %s needs its size, sizeof(npk_shader), and a source",
                         asked.origin);
    asked.source = shader->source;
    return translate(text, &asked, error);
}

npk_status npk_shader_text(char **text, const npk_codec *codec, uint32_t language,
                           const char *prefix, npk_error *error) {
    const npk_shader_options options = {
        .size = sizeof options, .language = language, .prefix = prefix};
    return npk_shader_text_with(text, codec, &options, error);
}

npk_status npk_shader_formula(char **text, const char *source, const char *name,
                              const npk_shader_options *options, npk_error *error) {
    if (text)
        *text = NULL;
    if (!text || !source || !name)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "text, source and name must not be NULL");
    request asked = {.source = source, .origin = name};
    const npk_status status = take_options(&asked, options, error);
    if (status != NPK_OK)
        return status;
    if (asked.options.language != NPK_LANGUAGE_C)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "a formula without a plugin comes only as C");
    if (asked.options.tangent_bits)
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "a formula without a plugin has no codes, and so no tangent frames");
    return translate(text, &asked, error);
}

void npk_shader_free(char *text) { free(text); }
