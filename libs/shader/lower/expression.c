/* Taking side effects out of expressions, in GLSL's order: from left to right. */
#include "lower.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static const node *pure(lowering l, const node *e);

static const node *finished(lowering l, const node *e) {
    return l.lacks & LACKS_VECTORS ? npks_scalarized(l, e) : e;
}

static const node *held(lowering l, const char *name, const node *e) {
    return npks_hold(l.u, l.to, name, finished(l, e));
}

/* The value that `e` has now, whatever is written later. */
static const node *fixed(lowering l, const char *name, const node *e) {
    return e->is_constant || (e->kind == NODE_NAME && !e->symbol->is_written) ? e
                                                                              : held(l, name, e);
}

static void emit(lowering l, const node *e) { npks_append(l.u, l.to, DO_EVALUATE, finished(l, e)); }

static const node *spread(lowering l, const node *e, uint32_t size) {
    return npks_construct(l.u, type_of(e->type.base, size), 1, &e);
}

/* An operand of `op`, in the type that the language wants it to have. */
static const node *operand(lowering l, operator_id op, const node *e, data_type result,
                           bool is_right) {
    const uint32_t size = result.size;
    const precedence level = npks_operators[op].level;
    if (level == LEVEL_SHIFT && l.lacks & LACKS_MIXED_SHIFTS)
        return npks_convert(l.u, result.base, e);
    if (!(l.lacks & LACKS_MIXED_BITS))
        return e;
    if (level == LEVEL_SHIFT)
        return is_right ? spread(l, npks_convert(l.u, BASE_UINT, e), size) : e;
    return level >= LEVEL_BIT_OR && level <= LEVEL_BIT_AND ? spread(l, e, size) : e;
}

/* Signed integers wrap in GLSL, so they may have to take the way through unsigned ones. */
static bool may_overflow(lowering l, operator_id op, data_type type) {
    return l.lacks & LACKS_WRAPPING && type.base == BASE_INT &&
           (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_LEFT);
}

static const node *binary(lowering l, operator_id op, const node *a, const node *b) {
    if (may_overflow(l, op, a->type))
        return npks_convert(
            l.u, BASE_INT,
            binary(l, op, npks_convert(l.u, BASE_UINT, a), npks_convert(l.u, BASE_UINT, b)));
    const data_type wider = a->type.size < b->type.size ? b->type : a->type;
    return npks_binary(l.u, op, operand(l, op, a, wider, false), operand(l, op, b, wider, true));
}

/* What an assignment writes to. With `must_last`, its indices are worked out now. */
static const node *target_of(lowering l, const node *e, bool must_last) {
    if (e->kind == NODE_NAME)
        return e;
    const node *whole = target_of(l, e->at[0], must_last);
    if (e->kind == NODE_SWIZZLE)
        return npks_swizzle(l.u, whole, e->picks, e->type.size);
    const node *index = pure(l, e->at[1]);
    if (whole->kind == NODE_SWIZZLE) {
        scalar picks[4];
        for (uint32_t i = 0; i < 4; i++)
            picks[i].bits = whole->picks[i];
        index =
            npks_index(l.u, npks_constant(l.u, type_of(BASE_INT, whole->type.size), picks), index);
        whole = whole->at[0];
    }
    return npks_index(l.u, whole, must_last ? fixed(l, "index", index) : index);
}

static bool is_written_in_parts(lowering l, const node *target) {
    return l.lacks & LACKS_SWIZZLE_WRITES && target->kind == NODE_SWIZZLE && target->type.size > 1;
}

/* Writes the whole vector, of which only the indexed component changes. */
static void store_by_index(lowering l, const node *target, const node *value) {
    const node *whole = target->at[0], *parts[4] = {NULL};
    value = fixed(l, "value", value);
    for (uint32_t i = 0; i < whole->type.size; i++)
        parts[i] = npks_choice(l.u, npks_equals(l.u, target->at[1], i), value,
                               npks_component(l.u, whole, i));
    emit(l, npks_assign(l.u, OP_NONE, whole,
                        npks_construct(l.u, whole->type, whole->type.size, parts)));
}

static void store(lowering l, operator_id op, const node *target, const node *value) {
    if (l.lacks & LACKS_INDEXED_WRITES && target->kind == NODE_INDEX &&
        is_vector(target->at[0]->type)) {
        store_by_index(l, target, op == OP_NONE ? value : binary(l, op, target, value));
        return;
    }
    if (may_overflow(l, op, target->type)) {
        value = binary(l, op, target, value);
        op = OP_NONE;
    }
    if (!is_written_in_parts(l, target)) {
        emit(l, npks_assign(l.u, op, target, operand(l, op, value, target->type, true)));
        return;
    }
    value = fixed(l, "value", op == OP_NONE ? value : binary(l, op, target, value));
    for (uint32_t i = 0; i < target->type.size; i++)
        emit(l, npks_assign(l.u, OP_NONE, npks_component(l.u, target, i),
                            npks_component(l.u, value, i)));
}

/* These three return the expression's value, if it is wanted. */
static const node *lower_write(lowering l, const node *e, bool is_wanted) {
    const bool is_step = e->kind == NODE_STEP;
    const node *target =
        target_of(l, e->at[0],
                  is_wanted || e->at[0]->has_effects || is_written_in_parts(l, e->at[0]) ||
                      (!is_step && e->at[1]->has_effects));
    const node *result = is_wanted && e->is_postfix ? held(l, "before", target) : target;
    if (!is_step)
        store(l, e->op, target, pure(l, e->at[1]));
    else if (target->kind == NODE_NAME && !target->symbol->is_out && is_scalar(e->type) &&
             is_integer(e->type))
        emit(l, npks_step(l.u, e->op, target, true));
    else
        store(l, e->op, target, npks_number(l.u, type_of(e->type.base, 1), 1));
    return result;
}

static const node *lower_branches(lowering l, const node *e, bool is_wanted) {
    const node *condition = npks_lower_value(l, e->at[0]);
    const node *arms[2] = {e->at[1], e->at[e->count - 1]};
    if (e->kind == NODE_BINARY)
        arms[e->op == OP_AND] = npks_number(l.u, e->type, e->op == OP_OR);
    const node *result = is_wanted ? held(l, "chosen", npks_number(l.u, e->type, 0)) : NULL;
    statement *branch = npks_append(l.u, l.to, DO_IF, condition);
    for (int i = 0; i < 2; i++)
        npks_lower_effects(into(l, i ? &branch->other : &branch->body),
                           result ? npks_assign(l.u, OP_NONE, result, arms[i]) : arms[i]);
    return result;
}

/* NULL after a failure. */
static const node **pure_operands(lowering l, const node *e) {
    const node **at = npks_allocate(l.u, e->count * sizeof(node *));
    uint32_t last_effect = 0;
    if (!at)
        return NULL;
    for (uint32_t i = 0; i < e->count; i++)
        last_effect = e->at[i]->has_effects ? i : last_effect;
    for (uint32_t i = 0; i < e->count; i++) {
        const node *given = e->at[i];
        if (e->kind == NODE_CALL && e->symbol->parameters[i]->is_out)
            at[i] = target_of(l, given, true);
        else if (e->kind == NODE_INDEX && given->kind == NODE_NAME)
            at[i] = given;
        else
            at[i] = i < last_effect ? fixed(l, "operand", pure(l, given)) : pure(l, given);
    }
    return at;
}

/* An out argument that is part of a variable, or shares one, is copied in and out. */
static const node *lower_call(lowering l, const node *e, bool is_wanted) {
    const node **targets = pure_operands(l, e),
               **at = npks_allocate(l.u, e->count * sizeof(node *));
    symbol *const *parameters = e->symbol->parameters;
    if (!targets || !at)
        return &npks_nothing;
    for (uint32_t i = 0; i < e->count; i++) {
        bool is_direct = targets[i]->kind == NODE_NAME;
        for (uint32_t k = 0; parameters[i]->is_out && is_direct && k < e->count; k++)
            is_direct =
                k == i || !parameters[k]->is_out || variable_in(targets[k]) != targets[i]->symbol;
        at[i] = targets[i];
        if (parameters[i]->is_out && !is_direct) {
            at[i] = held(l, parameters[i]->name->text, targets[i]);
            npks_note_write(l.u, at[i]);
        }
    }
    const node *call = npks_rebuilt(l.u, e, at),
               *result = is_wanted ? held(l, "result", call) : NULL;
    if (!is_wanted)
        emit(l, call);
    for (uint32_t i = 0; i < e->count; i++)
        if (at[i] != targets[i])
            store(l, OP_NONE, targets[i], at[i]);
    return result;
}

static bool is_branching(lowering l, const node *e) {
    if (e->kind == NODE_CHOICE)
        return e->type.length || e->at[1]->has_effects || e->at[2]->has_effects ||
               (l.lacks & LACKS_CHOICES && (e->at[1]->has_calls || e->at[2]->has_calls));
    return e->kind == NODE_BINARY && (e->op == OP_AND || e->op == OP_OR) && e->at[1]->has_effects;
}

static bool writes_arguments(const node *e) {
    for (uint32_t i = 0; e->kind == NODE_CALL && i < e->count; i++)
        if (e->symbol->parameters[i]->is_out)
            return true;
    return false;
}

void npks_lower_effects(lowering l, const node *e) {
    if (!e->has_effects)
        return;
    if (e->kind == NODE_ASSIGN || e->kind == NODE_STEP)
        lower_write(l, e, false);
    else if (is_branching(l, e))
        lower_branches(l, e, false);
    else if (writes_arguments(e))
        lower_call(l, e, false);
    else
        for (uint32_t i = 0; i < e->count; i++)
            npks_lower_effects(l, e->at[i]);
}

static const node *compared_arrays(lowering l, operator_id op, const node *const *at) {
    const data_type truth = type_of(BASE_BOOL, 1);
    const node *same = held(l, "same", npks_number(l.u, truth, 1));
    for (uint32_t i = 0; i < at[0]->type.length && !failed(l.u); i++) {
        const node *index = npks_number(l.u, type_of(BASE_INT, 1), (int)i);
        const node *equal = npks_binary(l.u, OP_EQUAL, npks_index(l.u, at[0], index),
                                        npks_index(l.u, at[1], index));
        store(l, OP_NONE, same, npks_binary(l.u, OP_AND, same, equal));
    }
    return op == OP_EQUAL ? same : npks_unary(l.u, OP_NOT, same);
}

/* Leaves out the forms that only GLSL has. */
static const node *plain_builtin(lowering l, const node *e, const node **at) {
    unit *u = l.u;
    const builtin_id id = e->builtin;
    if (id == FN_MIX && at[2]->type.base == BASE_BOOL)
        return npks_choice(u, at[2], at[1], at[0]);
    if (id == FN_SIGN && e->type.base == BASE_INT)
        return npks_builtin(
            u, FN_CLAMP, 3,
            (const node *[]){at[0], npks_number(u, e->type, -1), npks_number(u, e->type, 1)});
    if (at[0]->type.size == 1 && id == FN_DOT)
        return npks_binary(u, OP_MULTIPLY, at[0], at[1]);
    if (at[0]->type.size == 1 && id == FN_DISTANCE)
        at[0] = npks_binary(u, OP_SUBTRACT, at[0], at[1]);
    if (at[0]->type.size == 1 && (id == FN_DISTANCE || id == FN_LENGTH || id == FN_NORMALIZE))
        return npks_builtin(u, id == FN_NORMALIZE ? FN_SIGN : FN_ABS, 1, at);
    for (uint32_t i = 0; l.lacks & LACKS_MIXED_SIZES && e->type.size > 1 && i < e->count; i++)
        at[i] = spread(l, at[i], e->type.size);
    return npks_rebuilt(u, e, at);
}

/* Bits that sit in a variable are not a constant. */
static const node *made_at_run_time(lowering l, const node *e) {
    const node *bits =
        held(l, "bits", npks_constant(l.u, type_of(BASE_UINT, e->type.size), e->value));
    return npks_builtin(l.u, FN_UINT_TO_FLOAT, 1, &bits);
}

static const node *pure(lowering l, const node *e) {
    if (l.lacks & LACKS_INFINITE_CONSTANTS && e->is_constant && !e->type.length &&
        !npks_is_finite(e))
        return made_at_run_time(l, e);
    if (l.lacks & LACKS_CONSTANT_CALLS && e->is_constant && e->kind == NODE_BUILTIN)
        return npks_value_of(l.u, e);
    if (e->kind == NODE_NAME && e->symbol->is_global && e->type.length &&
        l.lacks & LACKS_TABLE_VALUES)
        e = e->symbol->value;
    if (e->kind == NODE_LITERAL || e->kind == NODE_NAME)
        return e;
    if (e->kind == NODE_ASSIGN || e->kind == NODE_STEP)
        return lower_write(l, e, true);
    if (is_branching(l, e))
        return lower_branches(l, e, true);
    if (writes_arguments(e))
        return lower_call(l, e, true);
    if (e->kind == NODE_BINARY && e->op == OP_COMMA) {
        npks_lower_effects(l, e->at[0]);
        return pure(l, e->at[1]);
    }
    const node **at = pure_operands(l, e);
    if (!at)
        return &npks_nothing;
    if (e->kind == NODE_BINARY)
        return at[0]->type.length ? compared_arrays(l, e->op, at) : binary(l, e->op, at[0], at[1]);
    if (e->kind == NODE_BUILTIN)
        return plain_builtin(l, e, at);
    if (e->kind == NODE_UNARY && e->op == OP_NEGATE &&
        (e->type.base == BASE_UINT || may_overflow(l, OP_SUBTRACT, e->type)))
        return binary(l, OP_SUBTRACT, npks_number(l.u, e->type, 0), at[0]);
    const node *made = npks_rebuilt(l.u, e, at);
    return e->kind == NODE_ARRAY ? held(l, "elements", made) : made;
}

const node *npks_lower_value(lowering l, const node *e) { return finished(l, pure(l, e)); }

const node *npks_lower_initializer(lowering l, const node *e) {
    return finished(l,
                    e->kind == NODE_ARRAY ? npks_rebuilt(l.u, e, pure_operands(l, e)) : pure(l, e));
}

/* NOLINTEND(misc-no-recursion) */
