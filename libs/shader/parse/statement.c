/* Reading statements, and giving each its comments. */
#include "parse.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static void parse_statement(parser *p, block *to);

/* Takes the waiting comments up to and including `last`, and adds them to `text`. */
static const char *take_comments(parser *p, const char *text, const comment *last) {
    if (!last)
        return text;
    npks_buffer *joined = &p->u->line;
    joined->length = 0;
    if (text)
        npks_add(joined, "%s\n", text);
    for (const comment *taken = NULL; taken != last; p->in.comments = taken->next) {
        taken = p->in.comments;
        npks_add(joined, "%s%s", taken->text, taken == last ? "" : "\n");
        p->in.passed = taken == p->in.passed ? NULL : p->in.passed;
    }
    return npks_text(p->u, "%s", npks_contents(p->u, joined));
}

/* A comment belongs to the statement below it, unless a blank line is between them. */
static statement take_heading(parser *p, block *to, bool has_statement) {
    statement heading = {.follows_blank_line = p->in.token.follows_blank_line};
    while (p->in.comments) {
        const comment *last = p->in.comments;
        const bool follows_blank_line = last->follows_blank_line;
        while (last->next && !last->next->follows_blank_line)
            last = last->next;
        const statement paragraph = {.follows_blank_line = follows_blank_line,
                                     .above = take_comments(p, NULL, last)};
        if (has_statement && !p->in.comments && !heading.follows_blank_line)
            return paragraph;
        *npks_append(p->u, to, DO_NOTHING, NULL) = paragraph;
    }
    return heading;
}

static const node *checked_condition(parser *p, const node *condition) {
    npks_require_type(p->u, condition, type_of(BASE_BOOL, 1), "a condition");
    return condition;
}

static const node *parse_bracketed(parser *p) {
    npks_expect(p, "(");
    const node *inside = npks_parse_expression(p, LEVEL_COMMA);
    npks_expect(p, ")");
    return inside;
}

static block parse_body(parser *p) {
    block body = {0};
    p->scope++;
    if (takes(p, "{")) {
        npks_parse_statements(p, &body);
        npks_expect(p, "}");
    } else {
        parse_statement(p, &body);
    }
    npks_close_scope(p);
    return body;
}

static block parse_loop_body(parser *p) {
    p->loops++;
    const block body = parse_body(p);
    p->loops--;
    return body;
}

static void parse_if(parser *p, block *to) {
    const node *condition = checked_condition(p, parse_bracketed(p));
    const block body = parse_body(p), other = takes(p, "else") ? parse_body(p) : (block){0};
    if (condition->is_constant) {
        npks_splice(to, condition->value[0].bits ? body : other);
        return;
    }
    statement *made = npks_append(p->u, to, DO_IF, condition);
    made->body = body;
    made->other = other;
}

static void parse_simple(parser *p, block *to) {
    if (npks_sees_declaration(p)) {
        npks_parse_declaration(p, to);
        return;
    }
    if (!sees(p, ";"))
        npks_append(p->u, to, DO_EVALUATE, npks_parse_expression(p, LEVEL_COMMA));
    npks_expect(p, ";");
}

static void parse_loop(parser *p, block *to, bool is_for) {
    statement loop = {.kind = DO_LOOP};
    block declared = {0};
    p->scope++;
    npks_expect(p, "(");
    if (is_for)
        parse_simple(p, &loop.start);
    if (!is_for || !sees(p, ";"))
        loop.value = checked_condition(p, npks_parse_condition(p, &declared));
    if (loop.value && loop.value->is_constant && loop.value->value[0].bits)
        loop.value = NULL;
    if (is_for)
        npks_expect(p, ";");
    if (is_for && !sees(p, ")"))
        npks_append(p->u, &loop.other, DO_EVALUATE, npks_parse_expression(p, LEVEL_COMMA));
    npks_expect(p, ")");
    loop.body = parse_loop_body(p);
    npks_close_scope(p);
    npks_splice(to, declared);
    if (loop.start.first != loop.start.last) {
        npks_splice(to, loop.start);
        loop.start = (block){0};
    }
    *npks_append(p->u, to, DO_LOOP, NULL) = loop;
}

static void parse_do(parser *p, block *to) {
    const block body = parse_loop_body(p);
    npks_expect(p, "while");
    npks_append(p->u, to, DO_REPEAT, checked_condition(p, parse_bracketed(p)))->body = body;
    npks_expect(p, ";");
}

static const node *parse_label(parser *p, const statement *chooser, uint32_t number) {
    const node *label = NULL;
    if (!takes(p, "default")) {
        npks_expect(p, "case");
        label = npks_parse_expression(p, LEVEL_CHOICE);
        npks_require_type(p->u, label, chooser->value->type, "a case");
        if (!label->is_constant)
            npks_refuse(p->u, "a case must be constant");
        label = npks_value_of(p->u, label);
    }
    /* The unit's words serve as the set of labels. */
    const char *key =
        npks_text(p->u, "%u %lld", number, label ? (long long)label->value[0].bits : -1);
    word *seen = npks_word(p->u, key, strlen(key));
    if (seen->is_taken)
        npks_refuse(p->u, "the switch already has this case");
    seen->is_taken = true;
    npks_expect(p, ":");
    return label;
}

/* A later case may use what an earlier one declares, so that moves ahead of the switch. */
static void lift_declarations(parser *p, block *to, block body) {
    for (statement *s = body.first; s; s = s->next) {
        if (s->kind != DO_DECLARE)
            continue;
        symbol *named = s->symbol;
        npks_append(p->u, to, DO_DECLARE, named->value)->symbol = named;
        named->is_const = named->value != NULL;
        s->kind = s->value && !named->value ? DO_EVALUATE : DO_NOTHING;
        s->value = s->kind == DO_EVALUATE
                       ? npks_assign(p->u, OP_NONE, npks_name(p->u, named), s->value)
                       : NULL;
        s->symbol = NULL;
    }
}

static void parse_switch(parser *p, block *to) {
    statement chooser = {.kind = DO_SWITCH, .value = parse_bracketed(p)};
    if (!is_scalar(chooser.value->type) || !is_integer(chooser.value->type))
        npks_refuse(p->u, "a switch takes an int or a uint");
    npks_expect(p, "{");
    p->scope++;
    p->switches++;
    const uint32_t number = p->switches_read++;
    while (!failed(p->u) && !takes(p, "}")) {
        statement *branch =
            npks_append(p->u, &chooser.body, DO_CASE, parse_label(p, &chooser, number));
        npks_parse_statements(p, &branch->body);
        lift_declarations(p, to, branch->body);
    }
    p->switches--;
    npks_close_scope(p);
    *npks_append(p->u, to, DO_SWITCH, NULL) = chooser;
}

static void parse_jump(parser *p, block *to) {
    const token first = npks_advance(&p->in);
    const char letter = first.word->text[0];
    const node *value =
        letter == 'r' && !sees(p, ";") ? npks_parse_expression(p, LEVEL_COMMA) : NULL;
    p->u->blamed = first.place;
    if (letter != 'r' && !p->loops && (letter == 'c' || !p->switches))
        npks_refuse(p->u, "\"%s\" is outside a loop", first.word->text);
    p->u->continues_from_inner_switch |= letter == 'c' && p->switches > 1;
    if (letter == 'r' && (p->function->type.base == BASE_VOID) != !value)
        npks_refuse(p->u, "this function returns %s", npks_type_name(p->u, p->function->type));
    if (value)
        npks_require_type(p->u, value, p->function->type, "the result");
    npks_append(p->u, to,
                letter == 'r'   ? DO_RETURN
                : letter == 'b' ? DO_BREAK
                                : DO_CONTINUE,
                value);
    npks_expect(p, ";");
}

static void parse_bare_statement(parser *p, block *to) {
    const bool is_for = sees(p, "for");
    if (!p->scope) {
        if (!takes(p, ";"))
            npks_parse_declaration(p, to);
    } else if (sees(p, "{")) {
        const block body = parse_body(p);
        npks_append(p->u, to, DO_BLOCK, NULL)->body = body;
    } else if (takes(p, "if")) {
        parse_if(p, to);
    } else if (takes(p, "for") || takes(p, "while")) {
        parse_loop(p, to, is_for);
    } else if (takes(p, "do")) {
        parse_do(p, to);
    } else if (takes(p, "switch")) {
        parse_switch(p, to);
    } else if (npks_is_among(p->in.token.word->text, "break continue return")) {
        parse_jump(p, to);
    } else {
        parse_simple(p, to);
    }
}

static void parse_statement(parser *p, block *to) {
    statement heading = take_heading(p, to, true);
    block made = {0};
    npks_descend(p);
    parse_bare_statement(p, &made);
    p->depth--;
    heading.above = take_comments(p, heading.above, p->in.passed);
    const comment *last = NULL;
    for (const comment *c = p->in.comments; c && c->follows_code; c = c->next)
        last = c;
    heading.beside = take_comments(p, NULL, last);
    npks_pass_comments(p->u, &heading, &made);
    npks_splice(to, made);
}

void npks_parse_statements(parser *p, block *to) {
    while (!failed(p->u) && p->in.token.kind != TOKEN_END &&
           !npks_is_among(p->in.token.word->text, "} case default"))
        parse_statement(p, to);
    /* What stands above a label goes to the statement below it. */
    if (p->in.token.kind != TOKEN_WORD)
        take_heading(p, to, false);
}

/* NOLINTEND(misc-no-recursion) */

void npks_parse(unit *u, block *program, const char *source, source_kind kind, const char *prefix) {
    parser p = {
        .u = u, .in = npks_start_reading(u, source, prefix, kind == SOURCE_PLUGIN), .kind = kind};
    block read = {0};
    npks_parse_statements(&p, &read);
    if (p.in.token.kind != TOKEN_END)
        npks_expected(&p, "a declaration");
    if (read.first)
        read.first->follows_blank_line = true;
    npks_splice(program, read);
    u->blamed = (place){0, 0};
}
