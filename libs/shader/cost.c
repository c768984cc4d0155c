#include "cost.h"

#include <math.h>

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static double block_cost(const statement *first);

static bool is_binary(const node *e, operator_id op) {
    return e->kind == NODE_BINARY && e->op == op && !e->is_constant;
}

static double builtin_cost(const node *e) {
    const double size = e->at[0]->type.size, results = e->type.size;
    switch (e->builtin) {
    case FN_ABS:
        return e->type.base == BASE_FLOAT ? 0 : results;
    case FN_DOT:
        return size;
    case FN_LENGTH:
        return size + 1;
    case FN_DISTANCE:
    case FN_NORMALIZE:
        return 2 * size + 1;
    case FN_CLAMP:
    case FN_CROSS:
    case FN_MIX:
    case FN_SIGN:
        return 2 * results;
    case FN_POW:
    case FN_TAN:
        return 3 * results;
    case FN_ACOS:
    case FN_ASIN:
    case FN_ATAN:
    case FN_ATAN2:
        return 16 * results;
    default:
        return is_bit_cast(e->builtin) ? 0 : results;
    }
}

/* Without its operands. */
static double own_cost(const node *e) {
    const double size = e->type.size;
    const bool is_real = e->type.base == BASE_FLOAT;
    switch (e->kind) {
    case NODE_UNARY:
        return is_real ? 0 : size;
    case NODE_BINARY:
    case NODE_ASSIGN:
        if (e->op == OP_NONE || e->op == OP_COMMA)
            return 0;
        if (is_real && e->op == OP_DIVIDE && !e->at[1]->is_constant)
            return size + e->at[1]->type.size - (e->at[0]->is_constant && size == 1);
        if (is_real && (e->op == OP_ADD || e->op == OP_SUBTRACT))
            for (uint32_t i = 0; i < 2; i++)
                if (is_binary(e->at[i], OP_MULTIPLY) && e->at[i]->type.size == e->type.size)
                    return 0;
        return size;
    case NODE_CONVERT:
        return is_integer(e->type) && is_integer(e->at[0]->type) ? 0 : size;
    case NODE_INDEX:
        return e->at[1]->is_constant ? 0 : size;
    case NODE_CHOICE:
    case NODE_STEP:
        return size;
    case NODE_BUILTIN:
        return builtin_cost(e);
    case NODE_CALL:
        return npks_cost_of(e->symbol);
    default:
        return 0;
    }
}

static double cost(const node *e) {
    if (!e || e->is_constant)
        return 0;
    if (e->kind == NODE_CHOICE)
        return own_cost(e) + cost(e->at[0]) + fmax(cost(e->at[1]), cost(e->at[2]));
    double sum = own_cost(e);
    for (uint32_t i = 0; i < e->count; i++)
        sum += cost(e->at[i]);
    return sum;
}

/* Of `for (i = A; i < B; i++)`, or with <=. 0 for any other loop. */
static double rounds_of(const statement *loop) {
    const statement *start = loop->start.first, *step = loop->other.first;
    const node *test = loop->value;
    if (!start || start->kind != DO_DECLARE || !start->value || !start->value->is_constant ||
        !is_integer(start->value->type) || !test ||
        !(is_binary(test, OP_LESS) || is_binary(test, OP_AT_MOST)) ||
        test->at[0]->symbol != start->symbol || !test->at[1]->is_constant || !step ||
        step->value->kind != NODE_STEP || step->value->op != OP_ADD)
        return 0;
    return fmax(0, (double)test->at[1]->value[0].integer - start->value->value[0].integer +
                       (test->op == OP_AT_MOST));
}

static double statement_cost(const statement *s) {
    const double rounds = s->kind == DO_LOOP ? rounds_of(s) : 0;
    if (rounds > 0)
        return rounds * block_cost(s->body.first);
    if (s->kind == DO_IF)
        return cost(s->value) + fmax(block_cost(s->body.first), block_cost(s->other.first));
    double inside = s->kind == DO_SWITCH ? 0 : block_cost(s->body.first);
    for (const statement *one = s->body.first; s->kind == DO_SWITCH && one; one = one->next)
        inside = fmax(inside, 1 + block_cost(one->body.first));
    return block_cost(s->start.first) + cost(s->value) + inside + block_cost(s->other.first);
}

static double block_cost(const statement *first) {
    double sum = 0, dearest_exit = 0;
    for (const statement *s = first; s; s = s->next) {
        /* What follows an `if` that leaves the block is its other side. */
        if (s->kind == DO_IF && npks_ends_in_jump(s->body)) {
            sum += cost(s->value);
            dearest_exit = fmax(dearest_exit, sum + block_cost(s->body.first));
            sum += block_cost(s->other.first);
        } else {
            sum += statement_cost(s);
        }
    }
    return fmax(sum, dearest_exit);
}

uint32_t npks_cost_of(symbol *function) {
    if (!function->is_counted)
        function->cost = (uint32_t)fmin(block_cost(function->definition->body.first), UINT32_MAX);
    function->is_counted = true;
    return function->cost;
}

/* NOLINTEND(misc-no-recursion) */
