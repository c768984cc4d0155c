/* The values of constant expressions. Integers wrap, and what GLSL leaves undefined is harmless. */
#include <math.h>

#include "tree.h"

static scalar part(const node *a, uint32_t i) { return a->value[a->type.size > 1 ? i : 0]; }
static scalar real(float value) { return (scalar){.real = value}; }
static scalar bits(uint32_t value) { return (scalar){.bits = value}; }

/* Exact for every base. */
static double number(base_type base, scalar a) {
    return base == BASE_FLOAT ? (double)a.real
           : base == BASE_INT ? (double)a.integer
                              : (double)a.bits;
}

static scalar converted(base_type base, double value) {
    if (base == BASE_FLOAT)
        return real((float)value);
    return bits(fabs(value) < 0x1p32 ? (uint32_t)(int64_t)value : 0);
}

static scalar unary(operator_id op, base_type base, scalar a) {
    if (op == OP_NEGATE)
        return base == BASE_FLOAT ? real(-a.real) : bits(0 - a.bits);
    return bits(op == OP_NOT ? !a.bits : ~a.bits);
}

static scalar binary(operator_id op, base_type base, scalar a, scalar b) {
    const double x = number(base, a), y = number(base, b);
    const bool is_real = base == BASE_FLOAT;
    switch (op) {
    case OP_OR:
    case OP_BIT_OR:
        return bits(a.bits | b.bits);
    case OP_AND:
    case OP_BIT_AND:
        return bits(a.bits & b.bits);
    case OP_BIT_XOR:
        return bits(a.bits ^ b.bits);
    case OP_EQUAL:
        return bits(x == y);
    case OP_UNEQUAL:
        return bits(x != y);
    case OP_LESS:
        return bits(x < y);
    case OP_GREATER:
        return bits(x > y);
    case OP_AT_MOST:
        return bits(x <= y);
    case OP_AT_LEAST:
        return bits(x >= y);
    case OP_LEFT:
        return bits(a.bits << b.bits % 32);
    case OP_RIGHT:
        return bits(x < 0 ? ~(~a.bits >> b.bits % 32) : a.bits >> b.bits % 32);
    case OP_ADD:
        return is_real ? real(a.real + b.real) : bits(a.bits + b.bits);
    case OP_SUBTRACT:
        return is_real ? real(a.real - b.real) : bits(a.bits - b.bits);
    case OP_MULTIPLY:
        return is_real ? real(a.real * b.real) : bits(a.bits * b.bits);
    case OP_DIVIDE:
        return is_real ? real(a.real / b.real)
                       : bits(b.bits ? (uint32_t)((int64_t)x / (int64_t)y) : 0);
    default:
        return bits(b.bits ? (uint32_t)((int64_t)x % (int64_t)y) : 0);
    }
}

static float dot(const scalar *a, const scalar *b, uint32_t size) {
    float sum = a[0].real * b[0].real;
    for (uint32_t i = 1; i < size; i++)
        sum += a[i].real * b[i].real;
    return sum;
}

static scalar builtin(const node *call, uint32_t i) {
    static double (*const of_one_number[FN_COUNT])(double) = {
        [FN_ABS] = fabs,    [FN_ACOS] = acos, [FN_ASIN] = asin, [FN_ATAN] = atan,
        [FN_CEIL] = ceil,   [FN_COS] = cos,   [FN_EXP] = exp,   [FN_EXP2] = exp2,
        [FN_FLOOR] = floor, [FN_LOG] = log,   [FN_LOG2] = log2, [FN_ROUND] = rint,
        [FN_SIN] = sin,     [FN_SQRT] = sqrt, [FN_TAN] = tan,   [FN_TRUNC] = trunc};
    const node *first = call->at[0], *second = call->at[call->count > 1];
    const base_type base = first->type.base;
    const uint32_t size = first->type.size, next = (i + 1) % 3, last = (i + 2) % 3;
    const scalar *a = first->value, *b = second->value;
    const double x = number(base, part(first, i)), y = number(base, part(second, i));
    const double z = number(base, part(call->at[call->count - 1], i));
    scalar difference[4] = {{0}};
    if (of_one_number[call->builtin])
        return converted(base, of_one_number[call->builtin](x));
    switch (call->builtin) {
    case FN_ATAN2:
        return converted(base, atan2(x, y));
    case FN_CLAMP:
        return converted(base, fmin(fmax(x, y), z));
    case FN_CROSS:
        return real(a[next].real * b[last].real - a[last].real * b[next].real);
    case FN_DISTANCE:
        for (uint32_t k = 0; k < size; k++)
            difference[k] = real(a[k].real - b[k].real);
        return real(sqrtf(dot(difference, difference, size)));
    case FN_DOT:
        return real(dot(a, b, size));
    case FN_FRACT:
        return converted(base, x - floor(x));
    case FN_INVERSE_SQRT:
        return real(1 / sqrtf((float)x));
    case FN_LENGTH:
        return real(sqrtf(dot(a, a, size)));
    case FN_MAX:
        return converted(base, x > y ? x : y);
    case FN_MIN:
        return converted(base, x < y ? x : y);
    case FN_MIX:
        return real((float)x * (1 - (float)z) + (float)y * (float)z);
    case FN_NORMALIZE:
        return real((float)x * (1 / sqrtf(dot(a, a, size))));
    case FN_POW:
        return converted(base, pow(x, y));
    case FN_SIGN:
        return converted(base, (x > 0) - (x < 0));
    case FN_STEP:
        return real(y < x ? 0.0f : 1.0f);
    default:
        return a[i];
    }
}

static bool arrays_match(const node *a, const node *b) {
    bool match = true;
    for (uint32_t i = 0; match && i < a->count; i++)
        match = binary(OP_EQUAL, a->type.base, a->at[i]->value[0], b->at[i]->value[0]).bits;
    return match;
}

static scalar piece(const node *vector, uint32_t i) {
    const node *const *at = vector->at;
    for (; vector->count > 1 && i >= (*at)->type.size; at++)
        i -= (*at)->type.size;
    return part(*at, i);
}

static scalar component(const node *made, uint32_t i) {
    const node *a = made->at[0];
    switch (made->kind) {
    case NODE_UNARY:
        return unary(made->op, a->type.base, a->value[i]);
    case NODE_BINARY:
        if (a->type.length)
            return bits(arrays_match(elements_of(a), elements_of(made->at[1])) ==
                        (made->op == OP_EQUAL));
        return binary(made->op, a->type.base, part(a, i), part(made->at[1], i));
    case NODE_CONVERT:
        return converted(made->type.base, number(a->type.base, a->value[i]));
    case NODE_VECTOR:
        return piece(made, i);
    case NODE_SWIZZLE:
        return a->value[made->picks[i]];
    case NODE_INDEX:
        return elements_of(a)->at[made->at[1]->value[0].bits]->value[i];
    default:
        return builtin(made, i);
    }
}

void npks_evaluate(node *made) {
    for (uint32_t i = 0; !made->type.length && i < made->type.size; i++)
        made->value[i] = component(made, i);
}

bool npks_is_finite(const node *constant) {
    const uint32_t length = constant->type.length;
    for (uint32_t k = 0; constant->type.base == BASE_FLOAT && k < (length ? length : 1); k++)
        for (uint32_t i = 0; i < constant->type.size; i++)
            if (!isfinite((length ? elements_of(constant)->at[k] : constant)->value[i].real))
                return false;
    return true;
}
