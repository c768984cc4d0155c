#include "constants.h"

#include <math.h>
#include <string.h>

#include <libs/shader/tree/unit.h>

typedef struct {
    npks_buffer *to;
    const char *problem;
} definitions;

static void add_number(definitions *made, char kind, const char *bytes) {
    union {
        float real;
        int32_t integer;
        uint32_t natural;
    } value;
    memcpy(&value, bytes, sizeof value);
    if (kind == 'i')
        npks_add(made->to, "%d", value.integer);
    else if (kind == 'u')
        npks_add(made->to, "%uu", value.natural);
    else if (isfinite(value.real))
        npks_add(made->to, "%s", npks_float(value.real).text);
    else
        made->problem = "a float that is not finite";
}

/* Returns where the next value starts. */
static const char *add_value(definitions *made, const char *type, const char *bytes) {
    const char *vector = strstr(type, "vec");
    const int count = vector ? vector[3] - '0' : 1;
    if (vector)
        npks_add(made->to, "%s(", type);
    for (int i = 0; i < count; i++, bytes += sizeof(uint32_t)) {
        add_number(made, *type, bytes);
        npks_add(made->to, "%s", i + 1 < count ? ", " : vector ? ")" : "");
    }
    return bytes;
}

static bool is_one_word(const char *text) {
    return text && *text && !text[strspn(text, NPKS_WORD_CHARACTERS)];
}

static void define(void *context, const char *type, const char *name, size_t length,
                   const void *values) {
    definitions *made = context;
    if (!is_one_word(type) ||
        !npks_is_among(type, "float int uint vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4")) {
        made->problem = "a type that shader.h does not list";
    } else if (!is_one_word(name) || !values) {
        made->problem =
            "no values, or a name that is not letters, digits and '_' (leave out the $)";
    } else if (length > ELEMENTS_MAX) {
        made->problem = "more than 65536 elements";
    } else if (!length) {
        npks_add(made->to, "const %s $%s = ", type, name);
        add_value(made, type, values);
        npks_add(made->to, ";\n");
    } else {
        npks_add(made->to, "const %s $%s[%zu] = %s[%zu](", type, name, length, type, length);
        for (size_t i = 0; i < length; i++) {
            npks_add(made->to, "%s", i ? ", " : "");
            values = add_value(made, type, values);
        }
        npks_add(made->to, ");\n");
    }
}

static void add_option(npks_buffer *to, const npk_option *option, double value) {
    char name[NPK_NAME_MAX + 1] = "";
    for (size_t i = 0; option->name[i]; i++)
        name[i] = (char)(option->name[i] == '-' ? '_' : option->name[i]);
    if (option->type == NPK_OPTION_BOOL)
        npks_add(to, "const bool $option_%s = %s;\n", name, value != 0 ? "true" : "false");
    else if (option->type == NPK_OPTION_REAL)
        npks_add(to, "const float $option_%s = %s;\n", name, npks_float((float)value).text);
    else
        npks_add(to, "const int $option_%s = %.0f;\n", name, value);
}

void npks_add_options(npks_buffer *to, const npk_codec *codec) {
    const npk_scheme *scheme = npk_codec_scheme(codec);
    const npk_request *request = npk_codec_request(codec);
    npks_add(to, "const int $bits = %u;\nconst int $storage = %u;\nconst bool $precise = %s;\n",
             request->bits, request->storage, request->precise ? "true" : "false");
    for (size_t i = 0; scheme->options && scheme->options[i]; i++)
        add_option(to, scheme->options[i], request->options[i]);
}

npk_status npks_add_tables(npks_buffer *to, const npk_codec *codec, const npk_shader *shader,
                           npk_error *error) {
    const npk_scheme *scheme = npk_codec_scheme(codec);
    const npk_request *request = npk_codec_request(codec);
    definitions made = {to, NULL};
    const void *state = npk_codec_instance(codec)->state;
    const char *refusal = shader->prepare ? shader->prepare(state, request, define, &made) : NULL;
    if (refusal)
        return npks_fail(error, NPK_ERROR_NO_SHADER, "%s has no shader: %s", npk_codec_spec(codec),
                         refusal);
    if (made.problem)
        return npks_fail(error, NPK_ERROR_PLUGIN, "the shader of %s defines a constant with %s",
                         scheme->name, made.problem);
    return NPK_OK;
}
