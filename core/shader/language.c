#include "language.h"

#include <string.h>

#include "token.h"

#define TYPES "bool int uint float " NPKS_VECTORS

static const char may_precede_parenthesis[] =
    TYPES " case do else for if return switch while abs acos asin atan ceil clamp cos cross "
          "distance dot exp exp2 floatBitsToInt floatBitsToUint floor fract intBitsToFloat "
          "inversesqrt length log log2 max min mix normalize pow roundEven sign sin sqrt step tan "
          "trunc uintBitsToFloat";

static const char never_allowed[] = "# $ \\ struct uniform precision highp mediump lowp precise "
                                    "double mat2 mat3 mat4 bvec2 bvec3 bvec4";

/* Free for variables in GLSL, but not in HLSL. */
static const char hlsl_words[] =
    "asfloat asint asuint atan2 cbuffer compile dword export frac groupshared lerp line lineadj "
    "linear matrix nointerpolation packoffset pass point register round rsqrt sampler shared snorm "
    "string tbuffer technique texture triangle triangleadj unorm vector float2 float3 float4 int2 "
    "int3 int4 uint2 uint3 uint4";

static const struct {
    const char *glsl, *hlsl;
} renamed[] = {
    {"vec2", "float2"},          {"vec3", "float3"},
    {"vec4", "float4"},          {"ivec2", "int2"},
    {"ivec3", "int3"},           {"ivec4", "int4"},
    {"uvec2", "uint2"},          {"uvec3", "uint3"},
    {"uvec4", "uint4"},          {"mix", "lerp"},
    {"fract", "frac"},           {"inversesqrt", "rsqrt"},
    {"roundEven", "round"},      {"floatBitsToUint", "asuint"},
    {"floatBitsToInt", "asint"}, {"uintBitsToFloat intBitsToFloat", "asfloat"},
};

void npks_add_cleaned(npks_buffer *to, const char *source) {
    if (strncmp(source, "\xEF\xBB\xBF", 3) == 0)
        source += 3;
    FOR_EACH_TOKEN(token, source) {
        for (const char *at = token.start; at < token.start + token.length; at++) {
            /* Compilers disagree on these even in comments. Elsewhere they will be refused. */
            const bool foreign = *at & 0x80 || *at == '\\';
            const char *stand_in = token.kind == TOKEN_COMMENT ? "?" : "\\";
            if (*at != '\r' || at[1] != '\n')
                npks_add_span(to, foreign ? stand_in : *at == '\r' ? "\n" : at, 1);
        }
    }
    npks_add(to, "\n\n");
}

static const char *token_problem(npks_token token, int depth) {
    const npks_token next = npks_next_code(token);
    if (npks_is(token, "\\"))
        return "stands for a backslash or a character that is not ASCII";
    if (npks_is(token, never_allowed))
        return "is not in the language that shader.h describes";
    if (token.kind == TOKEN_MARK && strncmp(token.start, "/*", 2) == 0)
        return "starts a comment that never ends";
    if ((npks_is(token, "^") && token.start[1] == '^') ||
        (npks_is(token, ".") && next.kind == TOKEN_WORD && strchr("stpql", *next.start)))
        return "starts what HLSL lacks: ^^, an stpq swizzle or .length()";
    if (depth < 0)
        return "closes a bracket that is not open";
    if (token.kind == TOKEN_WORD && depth == 0 && npks_is(next, "= ( [") &&
        !npks_is(token, may_precede_parenthesis))
        return "is declared outside a function, so its name must start with $";
    if (token.kind == TOKEN_WORD && npks_is(next, "(") && !npks_is(token, may_precede_parenthesis))
        return "is not among the built-in functions that shader.h lists";
    return NULL;
}

static unsigned line_of(const char *source, const char *place) {
    unsigned line = 1;
    for (; source < place; source++)
        line += *source == '\n';
    return line;
}

npk_status npks_check_source(const char *source, const char *const required[2], const char *codec,
                             npk_error *error) {
    bool found[2] = {false, false};
    int depth = 0;
    FOR_EACH_TOKEN(token, source) {
        depth += npks_nesting(token);
        const char *problem = token_problem(token, depth);
        if (problem)
            return npks_fail(error, NPK_ERROR_PLUGIN, "the shader of %s, line %u: \"%.*s\" %s",
                             codec, line_of(source, token.start), (int)token.length, token.start,
                             problem);
        for (int i = 0; i < 2; i++)
            found[i] |= depth == 0 && npks_is(token, required[i]);
    }
    if (depth)
        return npks_fail(error, NPK_ERROR_PLUGIN, "the shader of %s leaves a bracket open", codec);
    if (!found[0] || !found[1])
        return npks_fail(error, NPK_ERROR_PLUGIN, "the shader of %s must define %s and %s", codec,
                         required[0], required[1]);
    return NPK_OK;
}

typedef struct {
    npks_token close;
    bool has_comma;
} bracketed;

static bracketed read_brackets(npks_token open) {
    bracketed inside = {open, false};
    for (int depth = npks_nesting(open); depth && inside.close.kind != TOKEN_END;) {
        inside.close = npks_next_code(inside.close);
        depth += npks_nesting(inside.close);
        inside.has_comma |= depth == 1 && npks_is(inside.close, ",");
    }
    return inside;
}

static void add_hlsl_word(npks_buffer *to, npks_token word) {
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++) {
        if (npks_is(word, renamed[i].glsl)) {
            npks_add(to, "%s", renamed[i].hlsl);
            return;
        }
    }
    npks_add_span(to, word.start, word.length);
    if (npks_is(word, hlsl_words))
        npks_add(to, "_");
    else if (npks_is(word, "atan") && read_brackets(npks_next_code(word)).has_comma)
        npks_add(to, "2");
}

/* A constructor that HLSL spells otherwise is rewritten at both ends. These are the far ends that
 * are still to come, the nearest last. */
enum { PENDING_MAX = 64 };
typedef struct {
    struct {
        const char *place, *text;
    } at[PENDING_MAX];
    size_t count;
} pending_ends;

/* Adds a word or the start of a constructor, and returns the last token that it used. */
static npks_token add_hlsl(npks_buffer *to, npks_token word, pending_ends *ends) {
    npks_token open = npks_next_code(word);
    const bool is_array = npks_is(word, TYPES) && npks_is(open, "[");
    if (is_array)
        open = npks_next_code(read_brackets(open).close);
    const bool constructs = npks_is(open, "(") && (is_array || npks_is(word, NPKS_VECTORS));
    if (!constructs || ends->count == PENDING_MAX || (!is_array && read_brackets(open).has_comma)) {
        add_hlsl_word(to, word);
        return word;
    }
    ends->at[ends->count].place = read_brackets(open).close.start;
    ends->at[ends->count++].text = is_array ? "}" : "))";
    npks_add(to, is_array ? "{" : "((");
    if (!is_array) { /* only a cast can spread one value over a vector */
        add_hlsl_word(to, word);
        npks_add(to, ")(");
    }
    return open;
}

void npks_add_translated(npks_buffer *to, const char *source, uint32_t language,
                         const char *prefix) {
    pending_ends ends = {.count = 0};
    int depth = 0;
    FOR_EACH_TOKEN(token, source) {
        if (ends.count && ends.at[ends.count - 1].place == token.start) {
            npks_add(to, "%s", ends.at[--ends.count].text);
        } else if (language == NPK_LANGUAGE_HLSL && token.kind == TOKEN_WORD) {
            if (depth == 0 && npks_is(token, "const"))
                npks_add(to, "static "); /* or it would be a uniform */
            token = add_hlsl(to, token, &ends);
        } else {
            for (const char *at = token.start; at < token.start + token.length; at++)
                npks_add_span(to, *at == '$' ? prefix : at, *at == '$' ? strlen(prefix) : 1);
        }
        depth += npks_nesting(token);
    }
}
