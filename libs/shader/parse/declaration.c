/* Reading variables, constants and functions, and keeping their scopes. */
#include "parse.h"

static void bring_into_scope(parser *p, symbol *named) {
    symbol *before = named->name->meaning;
    p->u->blamed = named->declared;
    if (before && before->scope == p->scope && !(before->is_function && named->is_function)) {
        p->u->blamed = named->declared.line ? named->declared : before->declared;
        npks_refuse(p->u, "\"%.60s\" is %s", named->name->text,
                    named->declared.line && before->declared.line
                        ? "already declared"
                        : "a name that the library declares");
    }
    if (failed(p->u))
        return;
    named->scope = p->scope;
    named->is_global = !p->scope;
    named->hidden = before;
    named->earlier = p->latest;
    named->name->meaning = p->latest = named;
}

void npks_close_scope(parser *p) {
    for (; p->latest && p->latest->scope == p->scope; p->latest = p->latest->earlier)
        p->latest->name->meaning = p->latest->hidden;
    p->scope--;
}

static symbol *parse_name(parser *p, data_type type) {
    const char *text = p->in.token.word->text;
    if (p->in.token.kind != TOKEN_WORD || npks_type_named(text).size ||
        npks_is_among(text, "break case const continue default do else false for if in inout out "
                            "return switch true while"))
        npks_expected(p, "a name");
    npks_advance(&p->in);
    if (!p->scope && *text != '$')
        npks_refuse(p->u, "\"%.60s\" is declared outside a function, so its name must start with $",
                    text);
    symbol *named = npks_variable(p->u, text, type);
    named->type = npks_parse_length(p, type);
    return named;
}

static void require_complete(parser *p, const symbol *named) {
    p->u->blamed = named->declared;
    if (named->type.base == BASE_VOID || named->type.length == UNSIZED)
        npks_refuse(p->u, "\"%.60s\" %s", named->name->text,
                    named->type.length ? "needs a length" : "cannot be void");
}

/* A constructor starts as a declaration does, but its type is followed by a bracket. */
bool npks_sees_declaration(parser *p) {
    if (!npks_type_named(p->in.token.word->text).size)
        return sees(p, "const");
    parser ahead = *p;
    ahead.in.comments = NULL;
    npks_parse_type(&ahead);
    return !sees(&ahead, "(");
}

static void parse_variable(parser *p, block *to, symbol *named) {
    unit *u = p->u;
    const node *value = takes(p, "=") ? npks_parse_expression(p, LEVEL_ASSIGN) : NULL;
    if (value && named->type.length == UNSIZED && value->type.length)
        named->type.length = value->type.length;
    require_complete(p, named);
    if (value)
        npks_require_type(u, value, named->type,
                          npks_text(u, "the value of \"%.60s\"", named->name->text));
    if (!p->scope && !named->is_const)
        npks_refuse(u, "\"%.60s\" is outside a function, so it must be const", named->name->text);
    const bool is_fixed = value && (value->is_constant || (u->has_uniforms && !value->has_calls));
    if (named->is_const && (!value || (!p->scope && !is_fixed)))
        npks_refuse(u, "\"%.60s\" needs a constant value", named->name->text);
    if (failed(u))
        return;
    if (named->is_const && value->is_constant)
        named->value = npks_value_of(u, value);
    if (!p->scope && named->value) {
        value = named->value;
        named->is_inlined = p->kind == SOURCE_OPTIONS || !npks_is_finite(value);
    }
    bring_into_scope(p, named);
    npks_append(u, to, DO_DECLARE, value)->symbol = named;
}

const node *npks_parse_condition(parser *p, block *to) {
    if (!npks_sees_declaration(p))
        return npks_parse_expression(p, LEVEL_COMMA);
    symbol *named = parse_name(p, npks_parse_type(p));
    require_complete(p, named);
    npks_expect(p, "=");
    const node *value = npks_parse_expression(p, LEVEL_ASSIGN);
    bring_into_scope(p, named);
    npks_append(p->u, to, DO_DECLARE, NULL)->symbol = named;
    return npks_assign(p->u, OP_NONE, npks_name(p->u, named), value);
}

static symbol *parse_parameter(parser *p) {
    const bool is_const = takes(p, "const"), only_out = takes(p, "out");
    const bool is_out = only_out || takes(p, "inout");
    if (!is_out)
        takes(p, "in");
    const data_type type = npks_parse_type(p);
    const bool is_named = p->in.token.kind == TOKEN_WORD;
    symbol *parameter = is_named ? parse_name(p, type) : npks_variable(p->u, "unused", type);
    require_complete(p, parameter);
    parameter->is_const = is_const;
    parameter->is_in = !only_out;
    parameter->is_out = is_out;
    if (is_named)
        bring_into_scope(p, parameter);
    return parameter;
}

static void parse_parameters(parser *p, symbol *function) {
    if (!takes(p, "void") && !sees(p, ")")) {
        do {
            symbol *parameter = parse_parameter(p);
            symbol **all =
                npks_grow(p->u, function->parameters, function->parameter_count, sizeof(symbol *));
            if (!all)
                return;
            all[function->parameter_count++] = parameter;
            function->parameters = all;
        } while (takes(p, ","));
    }
    npks_expect(p, ")");
}

/* The earlier declaration of the same overload, or NULL. */
static symbol *earlier_form(parser *p, const symbol *function, symbol *other) {
    for (; other && other->is_function; other = other->hidden) {
        bool is_same = other->parameter_count == function->parameter_count;
        bool agrees = same_type(other->type, function->type);
        for (uint32_t i = 0; is_same && i < function->parameter_count; i++) {
            const symbol *a = function->parameters[i], *b = other->parameters[i];
            is_same = same_type(a->type, b->type);
            agrees &= a->is_in == b->is_in && a->is_out == b->is_out;
        }
        if (!is_same)
            continue;
        p->u->blamed = function->declared.line ? function->declared : other->declared;
        if (!agrees || (other->definition && sees(p, "{")))
            npks_refuse(p->u, "\"%.60s\" is %s", function->name->text,
                        function->declared.line ? "already declared with these parameters"
                                                : "a name that the library declares");
        return other;
    }
    return NULL;
}

static void parse_function(parser *p, block *to, symbol *function) {
    if (function->type.length)
        npks_refuse(p->u, "a function's result cannot be an array");
    function->is_function = true;
    bring_into_scope(p, function);
    p->scope++;
    parse_parameters(p, function);
    symbol *earlier = earlier_form(p, function, function->hidden);
    statement *made = npks_append(p->u, to, sees(p, "{") ? DO_FUNCTION : DO_PROTOTYPE, NULL);
    p->function = made->symbol = earlier ? earlier : function;
    if (made->kind == DO_FUNCTION) {
        made->symbol->parameters = function->parameters;
        made->symbol->definition = made;
    }
    /* No call may find the second symbol. */
    if (earlier)
        function->parameter_count = UINT32_MAX;
    if (takes(p, "{")) {
        npks_parse_statements(p, &made->body);
        npks_expect(p, "}");
    } else {
        npks_expect(p, ";");
    }
    npks_close_scope(p);
}

void npks_parse_declaration(parser *p, block *to) {
    const bool is_const = takes(p, "const");
    const data_type type = npks_parse_type(p);
    for (bool is_first = true; is_first ? !sees(p, ";") : takes(p, ","); is_first = false) {
        symbol *named = parse_name(p, type);
        if (is_first && !p->scope && takes(p, "(")) {
            parse_function(p, to, named);
            return;
        }
        named->is_const = is_const;
        parse_variable(p, to, named);
    }
    npks_expect(p, ";");
}
