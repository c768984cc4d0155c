/* Statements, functions and comments, in the syntax that the languages share. */
#include <string.h>

#include "print.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static void print_block(printer *p, block body);

void npks_end_line(printer *p) {
    npks_lay_out(p->u, &p->u->body, npks_contents(p->u, &p->u->line), p->indent);
    p->u->line.length = 0;
}

static void print_line(printer *p, const char *text) {
    PUT(p, "%s", text);
    npks_end_line(p);
}

static void print_comment(printer *p, const char *text) {
    while (text && *text) {
        const size_t length = strcspn(text, "\n");
        npks_add(&p->u->body, "%*s%.*s\n", (int)p->indent, "", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_comment_beside(printer *p, const char *text) {
    const size_t length = strcspn(text, "\n");
    p->u->body.length--;
    npks_add(&p->u->body, " %.*s\n", (int)length, text);
    print_comment(p, text + length + (text[length] == '\n'));
}

/* C's compilers ask for this. */
static void print_if_unread(printer *p, const symbol *named) {
    if (p->language == &npks_c && !named->reads && !named->is_global)
        print_line(p, npks_text(p->u, "(void)%s;", named->printed));
}

static void print_indented(printer *p, block body) {
    const word *names = p->taken;
    p->indent += INDENT;
    print_block(p, body);
    p->indent -= INDENT;
    npks_release_names(p, names);
}

/* Leaves the closing brace on the line. */
static void print_braced(printer *p, block body) {
    print_line(p, "{");
    print_indented(p, body);
    PUT(p, "}");
}

static void print_test(printer *p, const char *keyword, const node *value) {
    const bool is_bare = p->language->is_wgsl_like;
    PUT(p, "%s %s", keyword, is_bare ? "" : "(");
    npks_print(p, value, value->kind == NODE_ASSIGN ? LEVEL_CHOICE : LEVEL_COMMA);
    PUT(p, "%s", is_bare ? "" : ")");
}

static void print_if(printer *p, const statement *s) {
    print_test(p, "if", s->value);
    PUT(p, " ");
    print_braced(p, s->body);
    const statement *other = s->other.first;
    if (!other)
        return;
    PUT(p, " else ");
    if (other->kind == DO_IF && !other->next && !other->above && !other->beside)
        print_if(p, other);
    else
        print_braced(p, s->other);
}

/* Less its semicolon. Returns false if it has printed whole lines instead. */
static bool print_simple(printer *p, const statement *s) {
    if (s && s->kind == DO_DECLARE) {
        if (!s->symbol->is_global)
            npks_give_name(p, s->symbol);
        return p->language->declaration(p, s->symbol, s->value);
    }
    if (s && s->kind != DO_EVALUATE)
        PUT(p, "%s%s",
            s->kind == DO_BREAK    ? "break"
            : s->kind == DO_RETURN ? "return"
                                   : "continue",
            s->value ? " " : "");
    if (s && s->value)
        npks_print(p, s->value, LEVEL_COMMA);
    return true;
}

static void print_loop(printer *p, const statement *s) {
    const word *names = p->taken;
    if (s->start.first || s->other.first) {
        PUT(p, "for (" GROUP);
        print_simple(p, s->start.first);
        PUT(p, ";%s", s->value ? GAP : "");
        if (s->value)
            npks_print(p, s->value, LEVEL_COMMA);
        PUT(p, ";%s", s->other.first ? GAP : "");
        print_simple(p, s->other.first);
        PUT(p, END ")");
    } else if (s->value) {
        print_test(p, "while", s->value);
    } else {
        PUT(p, "%s", p->language->is_wgsl_like ? "loop" : "for (;;)");
    }
    PUT(p, " ");
    print_braced(p, s->body);
    if (!p->language->leaks_loop_variables)
        npks_release_names(p, names);
}

static void print_cases(printer *p, block cases) {
    const bool has_lists = p->language->is_wgsl_like;
    for (const statement *s = cases.first; s; s = s->next) {
        const bool shares_body = !s->body.first && s->next, is_first = !p->u->line.length;
        if (is_first && (s->value || (has_lists && shares_body)))
            PUT(p, "case ");
        if (s->value)
            npks_print(p, s->value, LEVEL_CHOICE);
        PUT(p, "%s%s", s->value ? "" : "default", has_lists && shares_body ? ", " : ":");
        if (!shares_body) {
            PUT(p, " ");
            print_braced(p, s->body);
        }
        if (!shares_body || !has_lists)
            npks_end_line(p);
    }
}

void npks_print_parameters(printer *p, const symbol *function) {
    PUT(p, "(" GROUP "%s", !function->parameter_count && p->language == &npks_c ? "void" : "");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        npks_give_name(p, function->parameters[i]);
        PUT(p, "%s", i ? "," GAP : "");
        p->language->parameter(p, function->parameters[i]);
    }
    PUT(p, END ")");
}

/* A function that only returns takes one line, if it fits. */
static bool print_short_body(printer *p, const symbol *function) {
    const statement *only = function->definition->body.first;
    const size_t length = p->u->line.length;
    bool is_short = only && !only->next && only->kind == DO_RETURN && !only->above && !only->beside;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        is_short &= function->parameters[i]->reads > 0;
    if (!is_short)
        return false;
    PUT(p, " { ");
    print_simple(p, only);
    PUT(p, "; }");
    if (npks_width(npks_contents(p->u, &p->u->line)) <= COLUMNS)
        return true;
    p->u->line.length = length;
    return false;
}

static void print_function(printer *p, const statement *s) {
    p->language->signature(p, s->symbol);
    if (s->kind == DO_PROTOTYPE) {
        PUT(p, ";");
    } else if (!print_short_body(p, s->symbol)) {
        print_line(p, " {");
        p->indent += INDENT;
        for (uint32_t i = 0; i < s->symbol->parameter_count; i++)
            if (!s->symbol->parameters[i]->mentions || !s->symbol->parameters[i]->is_out)
                print_if_unread(p, s->symbol->parameters[i]);
        p->indent -= INDENT;
        print_indented(p, s->body);
        PUT(p, "}");
    }
    npks_release_names(p, NULL);
}

static void print_statement(printer *p, const statement *s) {
    switch (s->kind) {
    case DO_NOTHING:
        return;
    case DO_BLOCK:
        print_braced(p, s->body);
        break;
    case DO_IF:
        print_if(p, s);
        break;
    case DO_LOOP:
        print_loop(p, s);
        break;
    case DO_REPEAT:
        PUT(p, "do ");
        print_braced(p, s->body);
        print_test(p, " while", s->value);
        PUT(p, ";");
        break;
    case DO_SWITCH:
        print_test(p, "switch", s->value);
        print_line(p, " {");
        print_cases(p, s->body);
        PUT(p, "}");
        break;
    case DO_PROTOTYPE:
    case DO_FUNCTION:
        if (s->kind == DO_PROTOTYPE && p->language->is_wgsl_like)
            return;
        print_function(p, s);
        break;
    default:
        if (!print_simple(p, s))
            return;
        PUT(p, ";");
    }
    npks_end_line(p);
}

static void print_block(printer *p, block body) {
    bool follows_function = false;
    for (const statement *s = body.first; s && !failed(p->u); s = s->next) {
        const bool is_function = s->kind == DO_FUNCTION;
        if (s->kind == DO_PROTOTYPE && p->language->is_wgsl_like && !s->above && !s->beside)
            continue;
        if (s != body.first && (s->follows_blank_line || is_function || follows_function))
            npks_add(&p->u->body, "\n");
        follows_function = is_function;
        print_comment(p, s->above);
        const size_t length = p->u->body.length;
        print_statement(p, s);
        if (s->beside && p->u->body.length > length)
            print_comment_beside(p, s->beside);
        else
            print_comment(p, s->beside);
        if (s->kind == DO_DECLARE)
            print_if_unread(p, s->symbol);
    }
}

/* NOLINTEND(misc-no-recursion) */

void npks_print_program(printer *p, block program) {
    /* The library's names come first, for the public ones must not change. */
    for (int is_plugins = 0; is_plugins <= 1; is_plugins++)
        for (const statement *s = program.first; s; s = s->next)
            if (s->symbol && !s->symbol->printed &&
                (is_plugins || (s->symbol->is_function && !s->symbol->declared.line)))
                npks_give_name(p, s->symbol);
    p->u->line.length = 0;
    print_block(p, program);
}

void npks_print_typed(printer *p, const symbol *named) {
    const data_type element = type_of(named->type.base, named->type.size);
    PUT(p, "%s %s", p->language->type_name(p, element), named->printed);
    if (named->type.length)
        PUT(p, "[%u]", named->type.length);
}

void npks_print_inout_parameter(printer *p, const symbol *named) {
    PUT(p, "%s", !named->is_out ? "" : named->is_in ? "inout " : "out ");
    npks_print_typed(p, named);
}

void npks_print_typed_signature(printer *p, const symbol *function) {
    npks_print_typed(p, function);
    npks_print_parameters(p, function);
}
