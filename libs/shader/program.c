#include "program.h"

#include "constants.h"
#include <libs/shader/parse/parse.h>

symbol *npks_symbol_named(unit *u, const char *name) {
    return npks_word(u, name, strlen(name))->meaning;
}

symbol *npks_function_named(unit *u, const char *name, data_type result, data_type parameter) {
    for (symbol *s = npks_symbol_named(u, name); s && !failed(u); s = s->hidden)
        if (s->definition && s->parameter_count == 1 && same_type(s->type, result) &&
            same_type(s->parameters[0]->type, parameter) && !s->parameters[0]->is_out)
            return s;
    return NULL;
}

void npks_require_pair(unit *u, const char *there, const char *back, data_type stored) {
    const char *name = npks_type_name(u, stored);
    const data_type normal = type_of(BASE_FLOAT, 3);
    if (!npks_function_named(u, there, stored, normal) ||
        !npks_function_named(u, back, normal, stored))
        npks_refuse(u, "it must define %s and %s, as %s %s(vec3) and vec3 %s(%s)", there, back,
                    name, there, back, name);
}

/* Parses the unit's source, and empties it. */
static void parse_generated(unit *u, block *program, source_kind kind, const char *prefix) {
    npks_parse(u, program, npks_contents(u, &u->source), kind, prefix);
    u->source.length = 0;
}

block npks_parse_codec(unit *u, const npks_form *form, const npk_shader *shader,
                       const char *prefix) {
    const npk_instance *instance = npk_codec_instance(form->codec);
    block program = {0};
    npks_add_options(&u->source, form->codec);
    parse_generated(u, &program, SOURCE_OPTIONS, prefix);
    if (!failed(u))
        u->status = npks_add_tables(&u->source, form->codec, shader, u->error);
    parse_generated(u, &program, SOURCE_LIBRARY, prefix);
    npks_parse(u, &program, shader->source, SOURCE_PLUGIN, prefix);
    if (instance->quantizer)
        npks_require_pair(u, "$to_code", "$from_code", type_of(BASE_UINT, 1));
    else
        npks_require_pair(u, "$encode", "$decode", type_of(BASE_FLOAT, instance->components));
    if (form->texture &&
        !npks_function_named(u, "$decode", type_of(BASE_FLOAT, 3), type_of(BASE_FLOAT, 2)))
        npks_refuse(u, "for a texture it must define vec3 $decode(vec2)");
    npks_add_wrapper(&u->source, form);
    parse_generated(u, &program, SOURCE_LIBRARY, prefix);
    return program;
}
