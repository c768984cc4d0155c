/* Spelling out operations on vectors, one component at a time. What is used twice gets a name. */
#include <string.h>

#include "lower.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

typedef struct {
    const node *at[4];
} parts;

static const parts no_parts = {{&npks_nothing, &npks_nothing, &npks_nothing, &npks_nothing}};

static parts split(lowering l, const node *e);

/* A call's result takes its name from the function. */
static const node *shared(lowering l, const char *name, const node *e) {
    const node *root = e->kind == NODE_SWIZZLE ? e->at[0] : e;
    if (root->kind == NODE_NAME || (e->is_constant && is_scalar(e->type) && e->depth <= 1))
        return e;
    if (e->kind == NODE_CALL) {
        name = e->symbol->name->text + 1;
        name += strncmp(name, "std_", 4) == 0 ? 4 : 0;
    }
    return npks_hold(l.u, l.to, name, e);
}

static parts shared_parts(lowering l, parts of, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        of.at[i] = shared(l, (const char *[]){"x", "y", "z", "w"}[i], of.at[i]);
    return of;
}

/* A scalar stands in every component. */
static parts spread(lowering l, const char *name, const node *e) {
    if (e->type.size > 1)
        return split(l, e);
    e = shared(l, name, npks_scalarized(l, e));
    return (parts){{e, e, e, e}};
}

static const node *dot(lowering l, parts a, parts b, uint32_t size) {
    const node *sum = npks_binary(l.u, OP_MULTIPLY, a.at[0], b.at[0]);
    for (uint32_t i = 1; i < size; i++)
        sum = npks_binary(l.u, OP_ADD, sum, npks_binary(l.u, OP_MULTIPLY, a.at[i], b.at[i]));
    return sum;
}

static const node *root_of(lowering l, const node *a) { return npks_builtin(l.u, FN_SQRT, 1, &a); }

static const node *inverse_root(lowering l, const node *a) {
    return npks_binary(l.u, OP_DIVIDE, npks_number(l.u, type_of(BASE_FLOAT, 1), 1), root_of(l, a));
}

/* What `like` does, on scalars. */
static const node *applied(lowering l, const node *like, const node *const *at) {
    if (like->kind == NODE_UNARY)
        return npks_unary(l.u, like->op, at[0]);
    if (like->kind == NODE_BINARY)
        return npks_binary(l.u, like->op, at[0], at[1]);
    if (like->kind == NODE_CHOICE)
        return npks_choice(l.u, at[0], at[1], at[2]);
    if (like->kind == NODE_CONVERT)
        return npks_convert(l.u, like->type.base, at[0]);
    if (like->kind == NODE_VECTOR)
        return at[0];
    return like->builtin == FN_INVERSE_SQRT ? inverse_root(l, at[0])
                                            : npks_builtin(l.u, like->builtin, like->count, at);
}

static bool is_geometric(const node *e) {
    return e->kind == NODE_BUILTIN &&
           (e->builtin == FN_DOT || e->builtin == FN_LENGTH || e->builtin == FN_DISTANCE ||
            e->builtin == FN_NORMALIZE || e->builtin == FN_CROSS);
}

static parts geometric(lowering l, const node *e) {
    const uint32_t size = e->at[0]->type.size;
    parts a = split(l, e->at[0]), b = e->count > 1 ? split(l, e->at[1]) : a, result = no_parts;
    if (e->builtin == FN_DOT)
        return (parts){{dot(l, a, b, size)}};
    for (uint32_t i = 0; e->builtin == FN_DISTANCE && i < size; i++)
        a.at[i] = npks_binary(l.u, OP_SUBTRACT, a.at[i], b.at[i]);
    a = shared_parts(l, a, size);
    if (e->builtin == FN_CROSS) {
        b = shared_parts(l, b, size);
        for (uint32_t i = 0; i < 3; i++)
            result.at[i] =
                npks_binary(l.u, OP_SUBTRACT,
                            npks_binary(l.u, OP_MULTIPLY, a.at[(i + 1) % 3], b.at[(i + 2) % 3]),
                            npks_binary(l.u, OP_MULTIPLY, a.at[(i + 2) % 3], b.at[(i + 1) % 3]));
    } else if (e->builtin == FN_NORMALIZE) {
        const node *shrink = shared(l, "shrink", inverse_root(l, dot(l, a, a, size)));
        for (uint32_t i = 0; i < size; i++)
            result.at[i] = npks_binary(l.u, OP_MULTIPLY, a.at[i], shrink);
    } else {
        result.at[0] = root_of(l, dot(l, a, a, size));
    }
    return result;
}

/* Whether the vector exists as a whole anyway. */
static bool is_whole(const node *e) {
    return (e->kind == NODE_NAME && !(e->symbol->is_global && e->is_constant)) ||
           e->kind == NODE_CALL || (e->kind == NODE_INDEX && e->at[0]->type.length) ||
           (e->kind == NODE_CHOICE && e->at[1]->kind != NODE_NAME && is_whole(e->at[1]) &&
            is_whole(e->at[2]));
}

static parts swizzled(lowering l, const node *e) {
    parts from = split(l, e->at[0]), result = no_parts;
    for (uint32_t i = 0; i < e->type.size; i++) {
        const uint8_t pick = e->picks[i];
        if (memchr(e->picks + i + 1, pick, e->type.size - i - 1))
            from.at[pick] = shared(l, "part", from.at[pick]);
        result.at[i] = from.at[pick];
    }
    return result;
}

static parts split(lowering l, const node *e) {
    parts result = no_parts, operands[3] = {no_parts, no_parts, no_parts};
    if (failed(l.u))
        return result;
    if (is_whole(e)) {
        const node *whole = shared(l, "element", npks_scalarized(l, e));
        for (uint32_t i = 0; i < e->type.size; i++)
            result.at[i] = npks_component(l.u, whole, i);
    } else if (e->kind == NODE_NAME) {
        result = split(l, e->symbol->value);
    } else if (e->kind == NODE_SWIZZLE) {
        result = swizzled(l, e);
    } else if (is_geometric(e)) {
        result = geometric(l, e);
    } else if (e->kind == NODE_VECTOR && e->count > 1) {
        for (uint32_t k = 0, filled = 0; k < e->count; k++) {
            const node *piece = e->at[k];
            const parts inner =
                piece->type.size > 1 ? split(l, piece) : (parts){{npks_scalarized(l, piece)}};
            for (uint32_t i = 0; i < piece->type.size; i++)
                result.at[filled++] = inner.at[i];
        }
    } else {
        const bool scales = e->kind == NODE_BINARY && npks_operators[e->op].level == LEVEL_PRODUCT;
        for (uint32_t k = 0; k < e->count; k++)
            operands[k] = spread(l,
                                 e->kind == NODE_CHOICE ? "condition"
                                 : !scales              ? "each"
                                 : e->op == OP_MULTIPLY ? "factor"
                                                        : "divisor",
                                 e->at[k]);
        for (uint32_t i = 0; i < e->type.size; i++)
            result.at[i] = applied(
                l, e, (const node *[]){operands[0].at[i], operands[1].at[i], operands[2].at[i]});
    }
    return result;
}

static const node *indexed_component(lowering l, const node *e) {
    const parts from = split(l, e->at[0]);
    const node *index = shared(l, "index", npks_scalarized(l, e->at[1]));
    const node *result = from.at[e->at[0]->type.size - 1];
    for (uint32_t i = e->at[0]->type.size - 1; i--;)
        result = npks_choice(l.u, npks_equals(l.u, index, i), from.at[i], result);
    return result;
}

static const node *scalarized_target(lowering l, const node *target) {
    return target->kind == NODE_SWIZZLE
               ? npks_component(l.u, npks_scalarized(l, target->at[0]), target->picks[0])
               : npks_scalarized(l, target);
}

static const node *assignment(lowering l, const node *e) {
    const node *target = e->at[0], *value = e->at[1];
    const bool stays = is_scalar(e->type) && e->type.base != BASE_INT &&
                       npks_operators[e->op].level != LEVEL_PRODUCT;
    value = npks_scalarized(l, stays || e->op == OP_NONE ? value
                                                         : npks_binary(l.u, e->op, target, value));
    return npks_assign(l.u, stays ? e->op : OP_NONE, scalarized_target(l, target), value);
}

const node *npks_scalarized(lowering l, const node *e) {
    if (e->kind == NODE_ASSIGN)
        return assignment(l, e);
    if (is_vector(e->type) && !is_whole(e)) {
        const parts all = split(l, e);
        return npks_construct(l.u, e->type, e->type.size, all.at);
    }
    if (e->kind == NODE_LITERAL || e->kind == NODE_NAME || e->kind == NODE_STEP)
        return e;
    if (e->kind == NODE_SWIZZLE || is_geometric(e))
        return split(l, e).at[0];
    if (e->kind == NODE_INDEX && !e->at[0]->type.length)
        return indexed_component(l, e);
    const node **at = npks_allocate(l.u, e->count * sizeof(node *));
    if (!at)
        return &npks_nothing;
    for (uint32_t i = 0; i < e->count; i++)
        at[i] = npks_scalarized(l, e->at[i]);
    return e->kind == NODE_CALL || e->kind == NODE_INDEX || e->kind == NODE_ARRAY
               ? npks_rebuilt(l.u, e, at)
               : applied(l, e, at);
}

/* NOLINTEND(misc-no-recursion) */
