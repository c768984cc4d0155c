/* The public calls. A snippet is a codec's tree, lowered to what a language has, pruned and
 * printed. */
#include <stdlib.h>

#include <core/os/fpstate.h>
#include <normpack/frame.h>

#include "cost.h"
#include "heading.h"
#include "program.h"
#include <libs/shader/lower/prune.h>
#include <libs/shader/parse/parse.h>

typedef struct {
    npk_shader_options options;
    const npk_codec *codec; /* NULL for a formula alone */
    const npk_shader *shader;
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

/* A function of frame.glsl, which is parsed last. */
static symbol *frame_function(unit *u, bool is_c, const char *name) {
    return npks_symbol_named(u, npks_text(u, "$%s%s", is_c ? "std_" : "", name));
}

/* NULL for a target that is no texture. */
static const char *components_of_texel(uint32_t target) {
    static const char *const forms[] = {[NPK_TARGET_TEXTURE] = "texel.rg * 2.0 - 1.0",
                                        [NPK_TARGET_TEXTURE_SNORM] = "texel.rg",
                                        [NPK_TARGET_TEXTURE_RA] = "texel.ra * 2.0 - 1.0",
                                        [NPK_TARGET_TEXTURE_AG] = "texel.ag * 2.0 - 1.0"};
    return target < sizeof forms / sizeof *forms ? forms[target] : NULL;
}

static npks_form form_of(const request *asked) {
    const npk_instance *instance = npk_codec_instance(asked->codec);
    return (npks_form){asked->codec,
                       asked->options.target == NPK_TARGET_RGB10_A2
                           ? npks_shared_target(asked->codec)
                           : npks_target_of(instance),
                       asked->options.tangent_bits, asked->options.language == NPK_LANGUAGE_C,
                       components_of_texel(asked->options.target)};
}

static void print_needed(printer *p, block program, symbol *const *roots, size_t count) {
    if (p->language->is_lowered || p->u->continues_from_inner_switch)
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
    const npks_form form = form_of(asked);
    const bool is_c = form.is_c;
    const block program = npks_parse_codec(u, &form, asked->shader, p->prefix);
    const bool has_spare_texel = !is_c && npks_spare_texel_of(&form).channels;
    symbol *const roots[] = {npks_function_named(u, is_c ? "$std_pack" : "$pack", code, normal),
                             npks_function_named(u, is_c ? "$std_unpack" : "$unpack", normal, code),
                             form.tangent_bits ? frame_function(u, is_c, "pack_frame") : NULL,
                             form.tangent_bits ? frame_function(u, is_c, "unpack_frame") : NULL,
                             is_c ? NULL : npks_function_named(u, "$to_target", texel, normal),
                             is_c ? NULL : npks_function_named(u, "$from_target", normal, texel),
                             !is_c && instance->has_spare_code ? npks_symbol_named(u, "$is_spare")
                                                               : NULL,
                             has_spare_texel ? npks_symbol_named(u, "$spare_texel") : NULL,
                             has_spare_texel ? npks_symbol_named(u, "$is_spare_texel") : NULL};
    print_needed(p, program, roots, sizeof roots / sizeof(symbol *));
    if (failed(u))
        return;
    if (is_c)
        npks_c_codec_calls(p, roots[0], roots[1]);
    if (is_c && instance->has_spare_code)
        npks_c_spare_calls(p, instance->spare_code, npks_code_mask(asked->codec));
    if (is_c && form.tangent_bits)
        npks_c_frame_calls(p, roots[2], roots[3]);
    npks_add_heading(p, &form);
    add_body(p);
}

static void write_texture_decoder(printer *p, const request *asked) {
    const npks_form form = form_of(asked);
    const block program = npks_parse_codec(p->u, &form, asked->shader, p->prefix);
    symbol *decoder =
        npks_function_named(p->u, form.is_c ? "$std_from_texture" : "$from_texture", normal, texel);
    print_needed(p, program, &decoder, 1);
    if (failed(p->u))
        return;
    if (form.is_c)
        npks_c_texture_call(p, decoder);
    npks_add(
        &p->u->text,
        "// From normpack: %s\n//\n// Give %sfrom_texture what sampling the texture returns.\n\n",
        npk_codec_spec(form.codec), p->prefix);
    add_body(p);
}

static void write_formula(printer *p, const request *asked) {
    unit *u = p->u;
    block program = {0};
    npks_parse(u, &program, asked->source, SOURCE_PLUGIN, p->prefix);
    const data_type stored =
        type_of(BASE_FLOAT, npks_function_named(u, "$encode", normal, normal) ? 3 : 2);
    npks_require_pair(u, "$encode", "$decode", stored);
    symbol *encode = npks_function_named(u, "$encode", stored, normal),
           *decode = npks_function_named(u, "$decode", normal, stored);
    p->may_fuse = true;
    print_needed(p, program, (symbol *[]){encode, decode}, 2);
    if (failed(u))
        return;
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

static npk_status translate(char **text, const request *asked, npk_error *error) {
    unit *u = npks_new_unit(error, asked->origin, !asked->codec);
    if (!u)
        return npks_fail(error, NPK_ERROR_MEMORY, "out of memory");
    const npki_fenv hosts = npki_fenv_enter();
    printer p = {.u = u, .language = language_of(asked->options.language)};
    p.prefix = asked->options.prefix ? asked->options.prefix : default_prefix(u, asked);
    (!asked->codec                                ? write_formula
     : components_of_texel(asked->options.target) ? write_texture_decoder
                                                  : write_codec)(&p, asked);
    npki_fenv_leave(hosts);
    npks_contents(u, &u->text);
    if (!failed(u)) {
        *text = u->text.text;
        u->text.text = NULL;
    }
    return npks_free_unit(u);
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
    if (asked->codec && components_of_texel(given->target))
        return asked->options.tangent_bits
                   ? npks_fail(error, NPK_ERROR_ARGUMENT, "a texture holds no tangent frames")
                   : NPK_OK;
    if (given->target && given->language == NPK_LANGUAGE_C)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "C has no render target");
    if (given->target && given->target != NPK_TARGET_RGB10_A2)
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "the target is 0 or NPK_TARGET_RGB10_A2, or that of a texture; not %u",
                         given->target);
    return NPK_OK;
}

static npk_status check_frames(const npk_codec *codec, uint32_t tangent_bits, npk_error *error) {
    npk_frame *frame = NULL;
    const npk_status status =
        tangent_bits ? npk_frame_open(&frame, codec, tangent_bits, error) : NPK_OK;
    npk_frame_close(frame);
    return status;
}

static npk_status find_shader(request *asked, npk_error *error) {
    const npk_codec *codec = asked->codec;
    if (asked->options.target == NPK_TARGET_RGB10_A2 && npks_code_mask(codec) >> 30)
        return npks_fail(
            error, NPK_ERROR_ARGUMENT,
            "R, G and B of RGB10_A2 hold 30 bits, and the codes of %s reach beyond that",
            npk_codec_spec(codec));
    const npk_shader *shader = npk_codec_extension(codec, NPK_EXTENSION_SHADER);
    if (!shader)
        return npks_fail(error, NPK_ERROR_NO_SHADER, "the plugin of %s has no shader",
                         asked->origin);
    if (!NPK_HAS(npk_shader, shader, prepare) || !shader->source)
        return npks_fail(error, NPK_ERROR_PLUGIN,
                         "the npk_shader of %s needs its size, sizeof(npk_shader), and a source",
                         asked->origin);
    asked->shader = shader;
    return NPK_OK;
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
    if (status == NPK_OK)
        status = find_shader(&asked, error);
    return status == NPK_OK ? translate(text, &asked, error) : status;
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

npk_status npk_shader_count_ops(uint32_t *encode, uint32_t *decode, const npk_codec *codec,
                                uint32_t target, npk_error *error) {
    if (!encode || !decode || !codec)
        return npks_fail(error, NPK_ERROR_ARGUMENT, "encode, decode and codec must not be NULL");
    *encode = *decode = 0;
    if (target && target != NPK_TARGET_RGB10_A2 && target != NPK_TARGET_INTEGER)
        return npks_fail(error, NPK_ERROR_ARGUMENT,
                         "the target is 0, NPK_TARGET_RGB10_A2 or NPK_TARGET_INTEGER, not %u",
                         target);
    request asked = {
        .options.target = target, .codec = codec, .origin = npk_codec_scheme(codec)->name};
    const npk_status status = find_shader(&asked, error);
    if (status != NPK_OK)
        return status;
    unit *u = npks_new_unit(error, asked.origin, false);
    if (!u)
        return npks_fail(error, NPK_ERROR_MEMORY, "out of memory");
    const npki_fenv hosts = npki_fenv_enter();
    const npks_form form = form_of(&asked);
    npks_parse_codec(u, &form, asked.shader, "");
    const bool is_integer = target == NPK_TARGET_INTEGER;
    const data_type stored = is_integer ? code : texel;
    symbol *there = npks_function_named(u, is_integer ? "$pack" : "$to_target", stored, normal),
           *back = npks_function_named(u, is_integer ? "$unpack" : "$from_target", normal, stored);
    if (there && back) {
        npks_keep(u, there);
        npks_keep(u, back);
    }
    if (!failed(u)) {
        *encode = npks_cost_of(there);
        *decode = npks_cost_of(back);
    }
    npki_fenv_leave(hosts);
    return npks_free_unit(u);
}

void npk_shader_free(char *text) { free(text); }
