#include "trace.h"

#include <string.h>

#include <libs/shader/lower/lower.h>

enum {
    LACKS = LACKS_SWIZZLE_WRITES | LACKS_VECTORS | LACKS_INDEXED_WRITES | LACKS_DO |
            LACKS_CONTINUE_IN_SWITCH | LACKS_CHOICES,
    RESULT_SLOTS = 4,
};

static uint32_t give_slot(unit *u, symbol *variable, uint32_t next) {
    if (next > 16 * ELEMENTS_MAX)
        npks_refuse(u, "its variables hold more than %d numbers", 16 * ELEMENTS_MAX);
    require_success(u);
    variable->slot = next;
    return next + (variable->value ? 0 : scalars_in(variable->type));
}

/* NOLINTNEXTLINE(misc-no-recursion): NESTING_MAX bounds it */
static uint32_t give_slots(unit *u, block body, uint32_t next) {
    for (const statement *s = body.first; s; s = s->next) {
        if (s->kind == DO_DECLARE)
            next = give_slot(u, s->symbol, next);
        next = give_slots(u, s->other, give_slots(u, s->body, give_slots(u, s->start, next)));
    }
    return next;
}

uint32_t prepare_trace(unit *u, block *program, uint32_t inputs) {
    npks_lower(u, program, LACKS);
    require_success(u);
    for (const statement *s = program->first; s; s = s->next) {
        if (s->kind == DO_DECLARE)
            inputs = give_slot(u, s->symbol, inputs);
        if (s->kind != DO_FUNCTION)
            continue;
        uint32_t next = RESULT_SLOTS;
        for (uint32_t i = 0; i < s->symbol->parameter_count; i++)
            next = give_slot(u, s->symbol->parameters[i], next);
        s->symbol->slot = give_slots(u, s->body, next);
    }
    return inputs;
}

/* `steps` declare what `e` needs. */
static void trace_outside(tracer *t, block steps, const node *e, value *to) {
    unit *u = t->e->u;
    const uint32_t size = give_slots(u, steps, RESULT_SLOTS);
    value *variables = unit_memory(u, size, sizeof(value)), room[4];
    t->in.now.lanes = truth(true);
    memmove(variables, trace_body(t, steps, variables, size), size * sizeof(value));
    t->in = (activation){size, .now = {truth(true), variables, NULL}};
    memcpy(to, trace_value(t, e, room), scalars_in(e->type) * sizeof(value));
    for (uint32_t i = 0; i < scalars_in(e->type); i++)
        if (to[i].kind == VARYING)
            npks_refuse(u, "a constant cannot come from a loop");
    require_success(u);
}

void trace_globals(tracer *t, block program) {
    for (const statement *s = program.first; s; s = s->next)
        if (s->kind == DO_DECLARE && !s->symbol->value)
            trace_outside(t, s->body, s->value, t->globals + s->symbol->slot);
}

value trace_scalar(tracer *t, const node *e) {
    block steps = {0};
    value result;
    e = npks_lower_value((lowering){t->e->u, LACKS, &steps, NULL}, e);
    require_success(t->e->u);
    trace_outside(t, steps, e, &result);
    return result;
}

value *new_variables(tracer *t, const symbol *function) {
    value *variables = unit_memory(t->e->u, function->slot, sizeof(value));
    for (uint32_t i = 0; i < function->type.size; i++)
        variables[i] = known(function->type.base, (scalar){0});
    return variables;
}

const value *trace_function(tracer *t, const symbol *function, const value *argument) {
    const symbol *parameter = function->parameters[0];
    value *variables = new_variables(t, function);
    memcpy(variables + parameter->slot, argument, parameter->type.size * sizeof(value));
    t->in.now.lanes = truth(true);
    return trace_body(t, function->definition->body, variables, function->slot);
}
