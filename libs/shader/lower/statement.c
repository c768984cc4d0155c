/* Making room for the statements that come out of expressions, and simplifying control flow. */
#include "lower.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static void lower_block(lowering l, block body);

static bool continues(block body) {
    for (const statement *s = body.first; s; s = s->next)
        if (s->kind == DO_CONTINUE || (s->kind != DO_LOOP && s->kind != DO_REPEAT &&
                                       (continues(s->body) || continues(s->other))))
            return true;
    return false;
}

/* Declares a bool that starts as false. */
static const node *new_flag(lowering l, const char *name) {
    return npks_hold(l.u, l.to, name, npks_number(l.u, type_of(BASE_BOOL, 1), 0));
}

static void raise_flag(lowering l, const node *flag) {
    npks_append(l.u, l.to, DO_EVALUATE,
                npks_assign(l.u, OP_NONE, flag, npks_number(l.u, flag->type, 1)));
}

static void break_unless(lowering l, const node *condition) {
    const node *is_over = npks_unary(l.u, OP_NOT, condition);
    npks_append(l.u, &npks_append(l.u, l.to, DO_IF, is_over)->body, DO_BREAK, NULL);
}

/* Adds what runs between rounds to a loop's body. If `continue` would skip it at the end, it goes
 * at the start of every round but the first. */
static void run_between_rounds(lowering l, statement *loop, block between) {
    if (!continues(loop->body)) {
        if (!npks_ends_in_jump(loop->body))
            npks_splice(&loop->body, between);
        return;
    }
    const node *again = new_flag(l, "again");
    block body = {0};
    npks_append(l.u, &body, DO_IF, again)->body = between;
    raise_flag(into(l, &body), again);
    npks_splice(&body, loop->body);
    loop->body = body;
}

static bool fits_a_slot(block part, bool may_declare) {
    return !part.first ||
           (part.first == part.last &&
            (part.first->kind == DO_EVALUATE ||
             (may_declare && part.first->kind == DO_DECLARE && part.first->symbol->is_written)));
}

static void lower_loop(lowering l, const statement *s) {
    statement loop = {.kind = DO_LOOP};
    block step = {0};
    lower_block(into(l, &loop.start), s->start);
    if (!fits_a_slot(loop.start, true)) {
        npks_splice(l.to, loop.start);
        loop.start = (block){0};
    }
    loop.value = s->value ? npks_lower_value(into(l, &loop.body), s->value) : NULL;
    lower_block(into(l, &step), s->other);
    const bool step_fits = fits_a_slot(step, false);
    if (loop.value && (loop.body.first || (!step_fits && continues(s->body)))) {
        break_unless(into(l, &loop.body), loop.value);
        loop.value = NULL;
    }
    lower_block(into(l, &loop.body), s->body);
    if (step_fits)
        loop.other = step;
    else
        run_between_rounds(l, &loop, step);
    *npks_append(l.u, l.to, DO_LOOP, NULL) = loop;
}

static void lower_repeat(lowering l, const statement *s) {
    statement loop = {.kind = DO_REPEAT};
    block test = {0};
    lower_block(into(l, &loop.body), s->body);
    loop.value = npks_lower_value(into(l, &test), s->value);
    if (test.first || l.lacks & LACKS_DO) {
        break_unless(into(l, &test), loop.value);
        loop = (statement){.kind = DO_LOOP, .body = loop.body};
        run_between_rounds(l, &loop, test);
    }
    *npks_append(l.u, l.to, loop.kind, NULL) = loop;
}

static void lower_continue(lowering l) {
    if (l.skips)
        raise_flag(l, l.skips);
    npks_append(l.u, l.to, l.skips ? DO_BREAK : DO_CONTINUE, NULL);
}

/* A case that falls through gets a copy of those that it falls into. */
static void lower_switch(lowering outside, const statement *s) {
    lowering l = outside;
    const node *value = npks_lower_value(l, s->value);
    l.skips =
        l.lacks & LACKS_CONTINUE_IN_SWITCH && continues(s->body) ? new_flag(l, "skips") : NULL;
    block cases = {0};
    bool has_default = false;
    for (const statement *label = s->body.first; label && !failed(l.u); label = label->next) {
        block *body = &npks_append(l.u, &cases, DO_CASE, label->value)->body;
        has_default |= !label->value;
        if (!label->body.first && label->next)
            continue;
        bool has_ended = false;
        for (const statement *part = label; part && !has_ended; part = part->next) {
            lower_block(into(l, body), part->body);
            has_ended = npks_ends_in_jump(part->body);
        }
        if (!has_ended)
            npks_append(l.u, body, DO_BREAK, NULL);
    }
    if (!has_default)
        npks_append(l.u, &npks_append(l.u, &cases, DO_CASE, NULL)->body, DO_BREAK, NULL);
    npks_append(l.u, l.to, DO_SWITCH, value)->body = cases;
    if (l.skips)
        lower_continue(into(outside, &npks_append(l.u, l.to, DO_IF, l.skips)->body));
}

static void lower_statement(lowering l, const statement *s) {
    if (s->kind == DO_LOOP || s->kind == DO_REPEAT)
        l.skips = NULL;
    if (s->kind == DO_CONTINUE) {
        lower_continue(l);
    } else if (s->kind == DO_EVALUATE) {
        npks_lower_effects(l, s->value);
    } else if (s->kind == DO_DECLARE) {
        const node *value = s->value ? s->value : npks_number(l.u, s->symbol->type, 0);
        npks_append(l.u, l.to, DO_DECLARE, npks_lower_initializer(l, value))->symbol = s->symbol;
    } else if (s->kind == DO_LOOP) {
        lower_loop(l, s);
    } else if (s->kind == DO_REPEAT) {
        lower_repeat(l, s);
    } else if (s->kind == DO_SWITCH) {
        lower_switch(l, s);
    } else {
        statement *made =
            npks_append(l.u, l.to, s->kind, s->value ? npks_lower_value(l, s->value) : NULL);
        lower_block(into(l, &made->body), s->body);
        lower_block(into(l, &made->other), s->other);
    }
}

static void lower_block(lowering l, block body) {
    for (const statement *s = body.first; s && !failed(l.u); s = s->next) {
        block made = {0};
        lower_statement(into(l, &made), s);
        npks_pass_comments(l.u, s, &made);
        npks_splice(l.to, made);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void lower_function(lowering l, symbol *function, block body) {
    for (uint32_t i = 0; l.lacks & LACKS_PARAMETER_WRITES && i < function->parameter_count; i++) {
        symbol *copy = function->parameters[i];
        if (copy->is_out || !copy->is_written)
            continue;
        symbol *given =
            npks_variable(l.u, npks_text(l.u, "given_%s", copy->name->text), copy->type);
        function->parameters[i] = given;
        npks_append(l.u, l.to, DO_DECLARE, npks_name(l.u, given))->symbol = copy;
    }
    lower_block(l, body);
    if (function->type.base != BASE_VOID && !npks_ends_in_jump(*l.to))
        npks_append(l.u, l.to, DO_RETURN, npks_lower_value(l, npks_number(l.u, function->type, 0)));
}

void npks_lower(unit *u, block *program, unsigned lacks) {
    for (statement *s = program->first; s && !failed(u); s = s->next) {
        const block body = s->body;
        const lowering l = {u, lacks, &s->body, NULL};
        s->body = (block){0};
        if (s->kind == DO_FUNCTION)
            lower_function(l, s->symbol, body);
        else if (s->kind == DO_DECLARE && !s->symbol->is_inlined)
            s->value = npks_lower_initializer(l, s->value);
    }
}
