/* Reading types and expressions. */
#include <stdlib.h>

#include "parse.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

void npks_expected(parser *p, const char *what) {
    p->u->blamed = p->in.token.place;
    if (p->in.token.kind == TOKEN_END)
        npks_refuse(p->u, "expected %s, but the source ends", what);
    else
        npks_refuse(p->u, "expected %s, not \"%.60s\"", what, p->in.token.word->text);
}

void npks_expect(parser *p, const char *text) {
    if (!takes(p, text))
        npks_expected(p, npks_text(p->u, "\"%s\"", text));
}

static void limit_nesting(parser *p, uint32_t depth) {
    if (depth > NESTING_MAX)
        npks_refuse(p->u, "this nests more than %d deep", NESTING_MAX);
}

void npks_descend(parser *p) { limit_nesting(p, ++p->depth); }

data_type npks_parse_length(parser *p, data_type element) {
    if (!takes(p, "["))
        return element;
    if (element.length || element.base == BASE_VOID)
        npks_refuse(p->u, "an array cannot hold arrays or void");
    element.length = UNSIZED;
    if (!sees(p, "]")) {
        const node *length = npks_parse_expression(p, LEVEL_CHOICE);
        element.length = length->value[0].bits;
        if (!length->is_constant || !is_scalar(length->type) || !is_integer(length->type) ||
            element.length - 1 >= ELEMENTS_MAX)
            npks_refuse(p->u, "an array's length is a constant integer from 1 to %d", ELEMENTS_MAX);
    }
    npks_expect(p, "]");
    return element;
}

data_type npks_parse_type(parser *p) {
    const data_type type = npks_type_named(p->in.token.word->text);
    if (!type.size) {
        npks_expected(p, "a type");
        return npks_nothing.type;
    }
    npks_advance(&p->in);
    return npks_parse_length(p, type);
}

static size_t real_length(const char *text) {
    const char *at = text + strspn(text, NPKS_DIGITS);
    at += *at == '.' ? 1 + strspn(at + 1, NPKS_DIGITS) : 0;
    if ((*at | ' ') == 'e') {
        const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
        at = strspn(digits, NPKS_DIGITS) ? digits + strspn(digits, NPKS_DIGITS) : at;
    }
    return (size_t)(at - text);
}

static const node *parse_number(parser *p) {
    const char *text = npks_advance(&p->in).word->text;
    const bool is_hex = text[0] == '0' && (text[1] | ' ') == 'x';
    const bool is_real = !is_hex && strpbrk(text, ".eE");
    char *end;
    const unsigned long long whole = strtoull(text, &end, 0);
    const size_t length = is_real ? real_length(text) : (size_t)(end - text);
    const char *suffix = text + length;
    if (*suffix && !npks_is_among(suffix, is_real ? "f F" : "u U"))
        npks_refuse(p->u, "\"%.60s\" is not a number", text);
    if (!is_real && whole > UINT32_MAX)
        npks_refuse(p->u, "%.60s does not fit in 32 bits", text);
    const scalar value =
        is_real ? (scalar){.real = npks_read_float(text)} : (scalar){.bits = (uint32_t)whole};
    const data_type type = type_of(is_real ? BASE_FLOAT : *suffix ? BASE_UINT : BASE_INT, 1);
    const node *plain = npks_constant(p->u, type, &value);
    /* Octal, a negative int and a float near the ends of its range are not the same everywhere. */
    const bool is_portable = is_real ? value.real > 1e-37f && value.real < 1e38f
                                     : (is_hex || *text != '0') && (*suffix || value.integer >= 0);
    if (!is_portable)
        return plain;
    node spelled = *plain;
    spelled.spelling = npks_text(p->u, "%.*s", (int)length, text);
    return npks_node(p->u, spelled, NULL);
}

typedef struct {
    uint32_t count;
    const node **at;
} operands;

static operands parse_arguments(parser *p, place of_call) {
    operands given = {0, NULL};
    npks_expect(p, "(");
    if (!takes(p, "void") && !sees(p, ")")) {
        do {
            given.at = npks_grow(p->u, given.at, given.count, sizeof(node *));
            if (!given.at)
                return (operands){0, NULL};
            given.at[given.count++] = npks_parse_expression(p, LEVEL_ASSIGN);
        } while (takes(p, ","));
    }
    npks_expect(p, ")");
    p->u->blamed = of_call;
    return given;
}

static const node *parse_named(parser *p) {
    const token name = npks_advance(&p->in);
    const char *text = name.word->text;
    symbol *meaning = name.word->meaning;
    const builtin_id builtin = npks_builtin_named(text);
    if (meaning && !meaning->is_function)
        return npks_name(p->u, meaning);
    if (!meaning && builtin == FN_COUNT) {
        npks_refuse(p->u, "\"%.60s\" %s", text,
                    sees(p, "(") && *text != '$'
                        ? "is not among the built-in functions that shader.h lists"
                        : "is not declared");
        return &npks_nothing;
    }
    const operands given = parse_arguments(p, name.place);
    if (meaning)
        return npks_call(p->u, meaning, given.count, given.at);
    const node *call = npks_builtin(p->u, builtin, given.count, given.at);
    const char *other = npks_text(p->u, BUILTIN_PREFIX "%s", text);
    symbol *substitute = npks_word(p->u, other, strlen(other))->meaning;
    return substitute && substitute->is_function && !call->is_constant && p->kind == SOURCE_PLUGIN
               ? npks_call(p->u, substitute, given.count, given.at)
               : call;
}

static const node *parse_primary(parser *p) {
    const token first = p->in.token;
    if (first.kind == TOKEN_NUMBER)
        return parse_number(p);
    if (takes(p, "true") || takes(p, "false"))
        return npks_number(p->u, type_of(BASE_BOOL, 1), first.word->text[0] == 't');
    if (takes(p, "(")) {
        const node *inside = npks_parse_expression(p, LEVEL_COMMA);
        npks_expect(p, ")");
        return inside;
    }
    if (first.kind != TOKEN_WORD) {
        npks_expected(p, "an expression");
        return &npks_nothing;
    }
    if (!npks_type_named(first.word->text).size)
        return parse_named(p);
    data_type type = npks_parse_type(p);
    const operands given = parse_arguments(p, first.place);
    if (type.length == UNSIZED)
        type.length = given.count && given.count <= ELEMENTS_MAX ? given.count : ELEMENTS_MAX;
    return npks_construct(p->u, type, given.count, given.at);
}

static const node *parse_swizzle(parser *p, const node *vector) {
    if (p->in.token.kind != TOKEN_WORD)
        npks_expected(p, "a swizzle");
    const char *text = npks_advance(&p->in).word->text;
    const char *letters = strchr("rgba", *text) ? "rgba" : "xyzw";
    uint8_t picks[4];
    uint32_t count = 0;
    for (; text[count]; count++) {
        const char *found = strchr(letters, text[count]);
        if (!is_vector(vector->type) || count == 4 || !found ||
            (uint32_t)(found - letters) >= vector->type.size) {
            npks_refuse(p->u, "%s has no \".%.60s\": a vector has swizzles of xyzw or rgba",
                        npks_type_name(p->u, vector->type), text);
            return &npks_nothing;
        }
        picks[count] = (uint8_t)(found - letters);
    }
    return npks_swizzle(p->u, vector, picks, count);
}

static const node *parse_postfix(parser *p) {
    for (const node *a = parse_primary(p);;) {
        const token mark = p->in.token;
        limit_nesting(p, a->depth);
        if (takes(p, ".")) {
            a = parse_swizzle(p, a);
        } else if (takes(p, "++") || takes(p, "--")) {
            a = npks_step(p->u, mark.word->text[0] == '+' ? OP_ADD : OP_SUBTRACT, a, true);
        } else if (takes(p, "[")) {
            const node *index = npks_parse_expression(p, LEVEL_COMMA);
            npks_expect(p, "]");
            p->u->blamed = mark.place;
            a = npks_index(p->u, a, index);
        } else {
            return a;
        }
    }
}

static const node *parse_unary(parser *p) {
    if (!npks_is_among(p->in.token.word->text, "+ - ! ~ ++ --"))
        return parse_postfix(p);
    const token mark = npks_advance(&p->in);
    const char *text = mark.word->text;
    const node *a = npks_parse_expression(p, LEVEL_UNARY);
    p->u->blamed = mark.place;
    if (text[1])
        return npks_step(p->u, *text == '+' ? OP_ADD : OP_SUBTRACT, a, false);
    return npks_unary(p->u,
                      *text == '+'   ? OP_ADD
                      : *text == '-' ? OP_NEGATE
                      : *text == '!' ? OP_NOT
                                     : OP_COMPLEMENT,
                      a);
}

/* The binary operator that is the first `length` characters of `text`, or OP_NONE. */
static operator_id operator_in(const char *text, size_t length) {
    for (operator_id op = OP_COMMA; op < OP_NEGATE; op++)
        if (strlen(npks_operators[op].text) == length &&
            memcmp(npks_operators[op].text, text, length) == 0)
            return op;
    return OP_NONE;
}

/* Returns NULL if no operator of at least that precedence follows `a`. */
static const node *parse_operator(parser *p, const node *a, precedence loosest) {
    const token mark = p->in.token;
    const char *text = mark.word->text;
    const operator_id op = operator_in(text, strlen(text));
    const bool assigns = npks_is_among(text, "= += -= *= /= %= <<= >>= &= |= ^=");
    const bool chooses = *text == '?';
    const precedence level = chooses ? LEVEL_CHOICE : npks_operators[op].level;
    if ((op == OP_NONE && !assigns && !chooses) || level < loosest)
        return NULL;
    npks_advance(&p->in);
    const node *middle = chooses ? npks_parse_expression(p, LEVEL_COMMA) : NULL;
    if (chooses)
        npks_expect(p, ":");
    const node *b = npks_parse_expression(p, op == OP_NONE ? LEVEL_ASSIGN : level + 1);
    p->u->blamed = mark.place;
    return chooses   ? npks_choice(p->u, a, middle, b)
           : assigns ? npks_assign(p->u, operator_in(text, strlen(text) - 1), a, b)
                     : npks_binary(p->u, op, a, b);
}

const node *npks_parse_expression(parser *p, precedence loosest) {
    npks_descend(p);
    const node *a = parse_unary(p);
    for (const node *longer; (longer = parse_operator(p, a, loosest)); a = longer)
        limit_nesting(p, longer->depth);
    p->depth--;
    return a;
}

/* NOLINTEND(misc-no-recursion) */
