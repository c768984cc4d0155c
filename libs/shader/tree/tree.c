/* Types, variables and statements. */
#include "tree.h"

#include <stdlib.h>
#include <string.h>

unit *npks_new_unit(npk_error *error, const char *origin, bool is_file) {
    struct {
        unit u;
        statement statement;
        symbol symbol;
    } *all = calloc(1, sizeof *all + sizeof(word) + 1);
    if (!all)
        return NULL;
    unit *u = &all->u;
    u->error = error;
    u->origin = origin;
    u->is_file = is_file;
    u->stand_in.word = (word *)(all + 1);
    u->stand_in.statement = &all->statement;
    u->stand_in.symbol = &all->symbol;
    return u;
}

static const char type_names[][4][8] = {{"void"},
                                        {"bool"},
                                        {"int", "ivec2", "ivec3", "ivec4"},
                                        {"uint", "uvec2", "uvec3", "uvec4"},
                                        {"float", "vec2", "vec3", "vec4"}};

const char *npks_type_name(unit *u, data_type type) {
    const char *name = type_names[type.base][type.size - 1];
    return type.length ? npks_text(u, "%s[%u]", name, type.length) : name;
}

data_type npks_type_named(const char *name) {
    for (base_type base = BASE_VOID; *name && base <= BASE_FLOAT; base++)
        for (uint32_t size = 1; size <= 4; size++)
            if (strcmp(type_names[base][size - 1], name) == 0)
                return type_of(base, size);
    return type_of(BASE_VOID, 0);
}

symbol *npks_variable(unit *u, const char *name, data_type type) {
    symbol *made = npks_allocate(u, sizeof *made);
    made = made ? made : u->stand_in.symbol;
    *made = (symbol){.name = npks_word(u, name, strlen(name)), .type = type, .declared = u->blamed};
    return made;
}

void npks_splice(block *to, block more) {
    if (!more.first)
        return;
    *(to->last ? &to->last->next : &to->first) = more.first;
    to->last = more.last;
}

statement *npks_append(unit *u, block *to, statement_kind kind, const node *value) {
    statement *made = npks_allocate(u, sizeof *made);
    if (made)
        npks_splice(to, (block){made, made});
    else
        made = u->stand_in.statement;
    *made = (statement){.kind = kind, .value = value};
    return made;
}

const node *npks_hold(unit *u, block *to, const char *name, const node *value) {
    symbol *holder = npks_variable(u, name, value->type);
    npks_append(u, to, DO_DECLARE, value)->symbol = holder;
    return npks_name(u, holder);
}

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

bool npks_is_jump(const statement *s) {
    return s->kind == DO_BREAK || s->kind == DO_CONTINUE || s->kind == DO_RETURN ||
           (s->kind == DO_BLOCK && npks_ends_in_jump(s->body)) ||
           (s->kind == DO_IF && npks_ends_in_jump(s->other) && npks_ends_in_jump(s->body));
}

bool npks_ends_in_jump(block body) {
    const statement *s = body.first;
    while (s && !npks_is_jump(s))
        s = s->next;
    return s;
}

/* NOLINTEND(misc-no-recursion) */

static const char *joined(unit *u, const char *a, const char *b) {
    return a && b ? npks_text(u, "%s\n%s", a, b) : a ? a : b;
}

void npks_pass_comments(unit *u, const statement *from, block *to) {
    if (!to->first)
        return;
    to->first->follows_blank_line = from->follows_blank_line;
    to->first->above = joined(u, from->above, to->first->above);
    to->last->beside = joined(u, to->last->beside, from->beside);
}
