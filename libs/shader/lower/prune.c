#include "prune.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

typedef struct {
    unit *u;
    symbol *function;
} tracer;

static void note(tracer *t, const node *e, bool is_read) {
    mention *need = e->symbol && e->symbol->is_global ? npks_allocate(t->u, sizeof *need) : NULL;
    if (need) {
        *need = (mention){e->symbol, t->function->needs};
        t->function->needs = need;
    }
    if (e->symbol) {
        e->symbol->mentions++;
        e->symbol->reads += is_read;
    }
    const bool writes = e->kind == NODE_ASSIGN || e->kind == NODE_STEP;
    for (uint32_t i = 0; i < e->count; i++)
        note(t, e->at[i], i > 0 || (is_read && !writes));
}

/* Backwards, so that every use of a variable is met before its declaration. */
static void sweep(tracer *t, block *body) {
    statement *reversed = NULL;
    bool is_reached = true;
    for (statement *s = body->first, *next; s; s = next) {
        next = s->next;
        if (is_reached || s->kind == DO_NOTHING) {
            s->next = reversed;
            reversed = s;
        }
        is_reached = is_reached && !npks_is_jump(s);
    }
    *body = (block){0};
    for (statement *s = reversed, *earlier; s; s = earlier) {
        earlier = s->next;
        if (s->kind == DO_DECLARE && !s->symbol->mentions && !(s->value && s->value->has_effects)) {
            if (body->first)
                body->first->follows_blank_line |= s->follows_blank_line;
            continue;
        }
        if (s->value)
            note(t, s->value, true);
        sweep(t, &s->other);
        sweep(t, &s->body);
        sweep(t, &s->start);
        s->next = body->first;
        *body = (block){s, body->last ? body->last : s};
    }
}

static void keep(unit *u, symbol *needed, uint32_t depth) {
    u->blamed = needed->declared;
    if (needed->is_being_traced)
        npks_refuse(u, "\"%.60s\" calls itself, which no shader may", needed->name->text);
    if (needed->is_function && !needed->definition)
        npks_refuse(u, "\"%.60s\" is called, but never defined", needed->name->text);
    if (depth > NESTING_MAX)
        npks_refuse(u, "calls nest more than %d deep", NESTING_MAX);
    if (failed(u))
        return;
    if (needed->is_function && !needed->is_kept) {
        needed->is_being_traced = true;
        sweep(&(tracer){u, needed}, &needed->definition->body);
        for (const mention *need = needed->needs; need; need = need->next)
            keep(u, need->symbol, depth + 1);
        needed->is_being_traced = false;
    }
    needed->is_kept = true;
}

/* NOLINTEND(misc-no-recursion) */

void npks_keep(unit *u, symbol *function) {
    keep(u, function, 0);
    u->blamed = (place){0, 0};
}

void npks_prune(block *program) {
    block kept = {0};
    bool needs_blank_line = false;
    for (statement *s = program->first, *next; s; s = next) {
        next = s->next;
        s->next = NULL;
        needs_blank_line |= s->follows_blank_line;
        if (s->symbol && !s->symbol->is_kept)
            continue;
        s->follows_blank_line = needs_blank_line;
        needs_blank_line = false;
        npks_splice(&kept, (block){s, s});
    }
    *program = kept;
}
