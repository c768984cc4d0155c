/* A write changes only its path's variables. Where paths meet, their lanes choose among them. */
#include <string.h>

#include "trace.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

enum { UNROLLED_OPERATIONS = 600, UNROLLED_ROUNDS = 4096, STEPS_MAX = 1 << 24 };

static void trace_block(tracer *t, block body);

static bool is_dead(path p) { return is_known_as(p.lanes, false); }
static value both(tracer *t, value a, value b) { return value_binary(t->e, OP_AND, a, b); }
static value either(tracer *t, value a, value b) { return value_binary(t->e, OP_OR, a, b); }
static value negated(tracer *t, value a) { return value_unary(t->e, OP_NOT, a); }

static value condition_of(tracer *t, const node *e) {
    value room[4];
    return e ? *trace_value(t, e, room) : truth(true);
}

/* The lanes of `from` in which the condition holds, with variables of their own. */
static path narrowed(tracer *t, path from, value condition) {
    path made = {both(t, from.lanes, condition), from.variables, NULL};
    if (condition.kind != KNOWN)
        made.variables = memcpy(unit_memory(t->e->u, t->in.size, sizeof(value)), from.variables,
                                t->in.size * sizeof(value));
    return made;
}

/* `tells` holds in the lanes of `other`, and in none of the present path's. */
static void join(tracer *t, path other, value tells) {
    path *now = &t->in.now;
    if (is_dead(other))
        return;
    if (is_dead(*now))
        now->variables = other.variables;
    for (uint32_t i = 0; i < t->in.size; i++)
        now->variables[i] = value_select(t->e, tells, other.variables[i], now->variables[i]);
    now->lanes = either(t, now->lanes, other.lanes);
}

static void join_all(tracer *t, const path *waiting) {
    for (; waiting; waiting = waiting->next)
        join(t, *waiting, waiting->lanes);
}

static void leave(tracer *t, path leaving, path **waiting) {
    if (is_dead(leaving))
        return;
    leaving.next = *waiting;
    *waiting = memcpy(unit_memory(t->e->u, 1, sizeof leaving), &leaving, sizeof leaving);
}

static void jump(tracer *t, path **waiting) {
    leave(t, t->in.now, waiting);
    t->in.now.lanes = truth(false);
}

/* If no lane has jumped out since `before`, all of its lanes are here again. */
static void simplify_lanes(activation *in, const activation *before) {
    if (in->breaks == before->breaks && in->continues == before->continues &&
        in->returns == before->returns && !is_dead(in->now))
        in->now.lanes = before->now.lanes;
}

/* What a skipped branch would have set stays zero, and as a mask that is no lane. */
static path trace_branch(tracer *t, path from, value condition, block body) {
    const bool may_skip = condition.kind == UNIFORM && body.first;
    t->in.now = narrowed(t, from, condition);
    if (may_skip)
        emit(t->e, &t->e->body, "    if (#) {\n", &condition);
    trace_block(t, body);
    if (may_skip)
        npks_add(&t->e->body, "    }\n");
    return t->in.now;
}

static void trace_if(tracer *t, const statement *s) {
    const value condition = condition_of(t, s->value);
    const activation before = t->in;
    const path taken = trace_branch(t, before.now, condition, s->body);
    trace_branch(t, before.now, negated(t, condition), s->other);
    join(t, taken, condition);
    simplify_lanes(&t->in, &before);
}

/* Every case ends in a jump, and one is the default. */
static void trace_switch(tracer *t, const statement *s) {
    const value chosen = condition_of(t, s->value);
    const activation before = t->in;
    value has_case = truth(false), matches = truth(false);
    for (const statement *one = s->body.first; one; one = one->next)
        if (one->value)
            has_case = either(t, has_case,
                              value_binary(t->e, OP_EQUAL, chosen, condition_of(t, one->value)));
    t->in.breaks = NULL;
    for (const statement *one = s->body.first; one; one = one->next) {
        matches =
            either(t, matches,
                   one->value ? value_binary(t->e, OP_EQUAL, chosen, condition_of(t, one->value))
                              : negated(t, has_case));
        if (one->body.first) {
            trace_branch(t, before.now, matches, one->body);
            matches = truth(false);
        }
    }
    t->in.now.lanes = truth(false);
    join_all(t, t->in.breaks);
    t->in.breaks = before.breaks;
    simplify_lanes(&t->in, &before);
}

static void trace_round(tracer *t, const statement *loop) {
    const activation before = t->in;
    trace_block(t, loop->body);
    join_all(t, t->in.continues);
    t->in.continues = NULL;
    simplify_lanes(&t->in, &before);
    trace_block(t, loop->other);
}

static void mark_variable(bool *is_written, const node *target) {
    memset(is_written + variable_in(target)->slot, true, scalars_in(variable_in(target)->type));
}

static void mark_writes(bool *is_written, block body) {
    for (const statement *s = body.first; s; s = s->next) {
        const node *e = s->value;
        if (e && (e->kind == NODE_ASSIGN || e->kind == NODE_STEP))
            mark_variable(is_written, e->at[0]);
        for (uint32_t i = 0; e && e->kind == NODE_CALL && i < e->count; i++)
            if (e->symbol->parameters[i]->is_out)
                mark_variable(is_written, e->at[i]);
        if (s->kind == DO_RETURN && e)
            memset(is_written, true, e->type.size);
        mark_writes(is_written, s->start);
        mark_writes(is_written, s->body);
        mark_writes(is_written, s->other);
    }
}

/* A real loop. What it writes lives in vectors that a lane stops changing once it has left. */
static void trace_rest_of_loop(tracer *t, const statement *loop, value condition) {
    emitter *e = t->e;
    const activation before = t->in;
    value *kept = before.now.variables;
    bool *is_carried = unit_memory(e->u, before.size, sizeof(bool));
    mark_writes(is_carried, loop->body);
    mark_writes(is_carried, loop->other);
    for (uint32_t i = 0; i < before.size; i++) {
        is_carried[i] &= kept[i].base != BASE_VOID;
        if (is_carried[i])
            kept[i] = new_local(e, kept[i].base, "@", &kept[i]);
    }
    const value active =
        new_local(e, BASE_BOOL, "@", (value[]){both(t, before.now.lanes, condition)});
    const value returned = new_local(e, BASE_BOOL, "@", (value[]){truth(false)});
    e->has_loop = true;
    emit(e, &e->body, "    while (vm_bits(@)) {\n", &active);
    t->in = (activation){before.size, .now = narrowed(t, (path){truth(true), kept, NULL}, active)};
    trace_round(t, loop);
    const value goes_on =
        is_dead(t->in.now) ? truth(false) : both(t, t->in.now.lanes, condition_of(t, loop->value));
    value has_returned = returned;
    for (const path *p = t->in.returns; p; p = p->next)
        has_returned = either(t, has_returned, p->lanes);
    join_all(t, t->in.breaks);
    join_all(t, t->in.returns);
    value *next = t->in.now.variables;
    for (uint32_t i = 0; i < before.size; i++)
        if (is_carried[i])
            next[i] = value_select(e, active, next[i], kept[i]);
    for (uint32_t i = 0; i < before.size; i++)
        if (is_carried[i])
            emit(e, &e->body, "    @ = @;\n", (value[]){kept[i], next[i]});
    emit(e, &e->body, "    @ = @;\n    @ = @;\n    }\n",
         (value[]){returned, has_returned, active, goes_on});
    const bool may_return = t->in.returns;
    t->in = before;
    if (may_return) {
        leave(t, narrowed(t, before.now, returned), &t->in.returns);
        t->in.now.lanes = both(t, before.now.lanes, negated(t, returned));
    }
}

static void trace_loop(tracer *t, const statement *loop) {
    trace_block(t, loop->start);
    const activation before = t->in;
    const uint32_t most = t->e->local_count + t->e->slot_count + UNROLLED_OPERATIONS;
    t->in.breaks = t->in.continues = NULL;
    for (uint32_t round = 0; !is_dead(t->in.now); round++) {
        const value condition = condition_of(t, loop->value);
        if (is_known_as(condition, false))
            break;
        if (condition.kind != KNOWN || (!loop->value && t->in.breaks) || round == UNROLLED_ROUNDS ||
            t->e->local_count + t->e->slot_count > most) {
            trace_rest_of_loop(t, loop, condition);
            break;
        }
        trace_round(t, loop);
    }
    join_all(t, t->in.breaks);
    t->in.breaks = before.breaks;
    t->in.continues = before.continues;
    simplify_lanes(&t->in, &before);
}

static void set(tracer *t, uint32_t slot, const node *e) {
    value room[4];
    const value *given = trace_value(t, e, room);
    memmove(t->in.now.variables + slot, given, scalars_in(e->type) * sizeof(value));
}

static void trace_statement(tracer *t, const statement *s) {
    switch (s->kind) {
    case DO_DECLARE:
        if (!s->symbol->value)
            set(t, s->symbol->slot, s->value);
        break;
    case DO_EVALUATE:
        trace_effect(t, s->value);
        break;
    case DO_IF:
        trace_if(t, s);
        break;
    case DO_LOOP:
        trace_loop(t, s);
        break;
    case DO_SWITCH:
        trace_switch(t, s);
        break;
    case DO_BREAK:
    case DO_CONTINUE:
        jump(t, s->kind == DO_BREAK ? &t->in.breaks : &t->in.continues);
        break;
    case DO_RETURN:
        if (s->value)
            set(t, 0, s->value);
        jump(t, &t->in.returns);
        break;
    default:
        trace_block(t, s->body);
    }
}

static void trace_block(tracer *t, block body) {
    for (const statement *s = body.first; s && !is_dead(t->in.now); s = s->next) {
        if (++t->steps > STEPS_MAX)
            npks_refuse(t->e->u, "its loops take over %d steps", STEPS_MAX);
        require_success(t->e->u);
        trace_statement(t, s);
    }
}

const value *trace_body(tracer *t, block body, value *variables, uint32_t size) {
    const activation caller = t->in;
    t->in = (activation){size, .now = {caller.now.lanes, variables, NULL}};
    trace_block(t, body);
    join_all(t, t->in.returns);
    variables = t->in.now.variables;
    t->in = caller;
    return variables;
}

/* NOLINTEND(misc-no-recursion) */
