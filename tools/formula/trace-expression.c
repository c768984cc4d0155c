/* Lowering has left vectors only where they are named, passed, built or taken apart. */
#include <string.h>

#include "trace.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static value scalar_of(tracer *t, const node *e) {
    value room[4];
    return *trace_value(t, e, room);
}

static value *variable(tracer *t, const symbol *named) {
    return (named->is_global ? t->globals : t->in.now.variables) + named->slot;
}

static value is_index(tracer *t, value index, uint32_t number) {
    return value_binary(t->e, OP_EQUAL, index, known(index.base, (scalar){.bits = number}));
}

static void copy_constant(value *to, const node *e) {
    for (uint32_t i = 0; i < e->type.size; i++)
        to[i] = known(e->type.base, e->value[i]);
}

/* As in the printed C, an index that is out of range reads the first element. */
static void read_element(tracer *t, const node *e, value to[4]) {
    const node *array = e->at[0];
    const uint32_t size = e->type.size, length = array->type.length;
    const value index = scalar_of(t, e->at[1]);
    const uint32_t first = index.kind == KNOWN && index.at.bits < length ? index.at.bits : 0;
    if (array->is_constant && index.kind == KNOWN) {
        copy_constant(to, elements_of(array)->at[first]);
    } else if (array->is_constant && array->kind == NODE_NAME) {
        for (uint32_t i = 0; i < size; i++)
            to[i] = value_from_table(t->e, array->symbol, i, index);
    } else {
        const value *elements = trace_value(t, array, to);
        memcpy(to, elements + (size_t)first * size, size * sizeof *to);
        for (uint32_t k = 1; index.kind != KNOWN && k < length; k++) {
            const value is_this = is_index(t, index, k);
            for (uint32_t i = 0; i < size; i++)
                to[i] = value_select(t->e, is_this, elements[k * size + i], to[i]);
        }
    }
}

static const value *call(tracer *t, const node *e) {
    const symbol *function = e->symbol;
    value *variables = new_variables(t, function), room[4];
    for (uint32_t i = 0; i < e->count; i++)
        memcpy(variables + function->parameters[i]->slot, trace_value(t, e->at[i], room),
               scalars_in(e->at[i]->type) * sizeof(value));
    const value *after = trace_body(t, function->definition->body, variables, function->slot);
    for (uint32_t i = 0; i < e->count; i++)
        if (function->parameters[i]->is_out)
            memcpy(variable(t, e->at[i]->symbol), after + function->parameters[i]->slot,
                   scalars_in(e->at[i]->type) * sizeof(value));
    return after;
}

static const value *array_of(tracer *t, const node *e) {
    const uint32_t size = e->type.size;
    value *elements = unit_memory(t->e->u, scalars_in(e->type), sizeof(value)), room[4];
    for (uint32_t k = 0; k < e->count; k++)
        memcpy(elements + (size_t)k * size, trace_value(t, e->at[k], room), size * sizeof(value));
    return elements;
}

static value computed(tracer *t, const node *e) {
    value operands[3] = {{0}};
    for (uint32_t i = 0; i < e->count && i < 3; i++)
        operands[i] = scalar_of(t, e->at[i]);
    switch (e->kind) {
    case NODE_UNARY:
        return value_unary(t->e, e->op, operands[0]);
    case NODE_BINARY:
        return value_binary(t->e, e->op, operands[0], operands[1]);
    case NODE_CONVERT:
        return value_converted(t->e, e->type.base, operands[0]);
    default:
        return value_builtin(t->e, e, operands);
    }
}

const value *trace_value(tracer *t, const node *e, value room[4]) {
    value first[4], second[4];
    if (e->type.length && (e->is_constant || e->kind == NODE_ARRAY))
        return array_of(t, elements_of(e));
    if (e->is_constant) {
        copy_constant(room, e);
    } else if (e->kind == NODE_NAME) {
        return variable(t, e->symbol);
    } else if (e->kind == NODE_CALL) {
        return call(t, e);
    } else if (e->kind == NODE_INDEX) {
        read_element(t, e, room);
    } else if (e->kind == NODE_SWIZZLE) {
        room[0] = trace_value(t, e->at[0], first)[e->picks[0]];
    } else if (e->kind == NODE_VECTOR) {
        for (uint32_t i = 0; i < e->type.size; i++)
            room[i] = scalar_of(t, e->at[i]);
    } else if (e->kind == NODE_CHOICE) {
        const value condition = scalar_of(t, e->at[0]);
        const value *yes = trace_value(t, e->at[1], first), *no = trace_value(t, e->at[2], second);
        for (uint32_t i = 0; i < e->type.size; i++)
            room[i] = value_select(t->e, condition, yes[i], no[i]);
    } else {
        room[0] = computed(t, e);
    }
    return room;
}

/* NOLINTEND(misc-no-recursion) */

/* The target is a variable or an array's element, or one component of either. */
static void store(tracer *t, const node *target, const value *stored) {
    const uint32_t count = scalars_in(target->type);
    const node *whole = target->kind == NODE_SWIZZLE ? target->at[0] : target;
    value *to = variable(t, variable_in(target)) + (whole == target ? 0 : target->picks[0]);
    if (whole->kind == NODE_NAME) {
        memmove(to, stored, count * sizeof *to);
        return;
    }
    const value index = scalar_of(t, whole->at[1]);
    for (uint32_t k = 0; k < whole->at[0]->type.length; k++, to += whole->type.size) {
        const value is_this = is_index(t, index, k);
        for (uint32_t i = 0; i < count; i++)
            to[i] = value_select(t->e, is_this, stored[i], to[i]);
    }
}

void trace_effect(tracer *t, const node *e) {
    value room[4];
    if (e->kind == NODE_CALL) {
        call(t, e);
    } else if (e->op == OP_NONE) {
        store(t, e->at[0], trace_value(t, e->at[1], room));
    } else {
        const value by = e->kind == NODE_STEP ? known(e->type.base, (scalar){.bits = 1})
                                              : scalar_of(t, e->at[1]);
        store(t, e->at[0], (value[]){value_binary(t->e, e->op, scalar_of(t, e->at[0]), by)});
    }
}
