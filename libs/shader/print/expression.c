/* Expressions, in the syntax that the languages share. */
#include "print.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static bool is_pointer(const printer *p, const node *e) {
    return p->language->has_pointers && e->kind == NODE_NAME && e->symbol->is_out;
}

static const char *literal_text(printer *p, const node *e) {
    const scalar value = e->value[0];
    const bool is_mask = value.bits >= 0xFF &&
                         (!(value.bits & (value.bits + 1)) || !(value.bits & (value.bits - 1)));
    if (e->type.base == BASE_BOOL)
        return value.bits ? "true" : "false";
    if (e->type.base == BASE_FLOAT) {
        const npks_literal shortest = npks_float(value.real);
        return npks_text(p->u, "%s%s", e->spelling ? e->spelling : shortest.text,
                         p->language->float_suffix);
    }
    if (e->spelling)
        return npks_text(p->u, "%s%s", e->spelling, e->type.base == BASE_UINT ? "u" : "");
    if (e->type.base == BASE_UINT)
        return npks_text(p->u, is_mask || value.bits > 0xFFFFFF ? "0x%Xu" : "%uu", value.bits);
    return value.integer == INT32_MIN ? "(-2147483647 - 1)" : npks_text(p->u, "%d", value.integer);
}

static precedence level_of(const printer *p, const node *e) {
    switch (e->kind) {
    case NODE_LITERAL:
        return e->type.base != BASE_UINT && e->value[0].integer < 0 ? LEVEL_UNARY : LEVEL_POSTFIX;
    case NODE_UNARY:
    case NODE_BINARY:
        return npks_operators[e->op].level;
    case NODE_CHOICE:
        return LEVEL_CHOICE;
    case NODE_ASSIGN:
        return LEVEL_ASSIGN;
    case NODE_STEP:
        return e->is_postfix ? LEVEL_POSTFIX : LEVEL_UNARY;
    default:
        return is_pointer(p, e) ? LEVEL_UNARY : LEVEL_POSTFIX;
    }
}

/* Only arithmetic and comparisons go unbracketed inside other operators: one language insists, and
 * compilers of the others warn. */
static precedence context_of(operator_id op, const node *operand, bool is_right) {
    const precedence level = npks_operators[op].level;
    const bool chains = !is_right && operand->kind == NODE_BINARY && operand->op == op;
    if (level >= LEVEL_SUM || level == LEVEL_COMMA)
        return is_right ? level + 1 : level;
    if (level == LEVEL_EQUALITY || level == LEVEL_ORDER)
        return operand->kind == NODE_UNARY && operand->op == OP_NOT ? LEVEL_POSTFIX : LEVEL_SUM;
    if (chains && level != LEVEL_SHIFT)
        return level;
    return level <= LEVEL_AND ? LEVEL_EQUALITY : LEVEL_UNARY;
}

void npks_print_list(printer *p, const char *open, const node *e, const char *close) {
    PUT(p, "%s%s", open, e->kind == NODE_ARRAY ? HANGING : GROUP);
    for (uint32_t i = 0; i < e->count; i++) {
        const node *operand = e->at[i];
        /* Or (a < b, c > d) would read as a template. */
        const bool opens = p->language->is_wgsl_like && i + 1 < e->count &&
                           operand->kind == NODE_BINARY &&
                           npks_operators[operand->op].level <= LEVEL_ORDER;
        PUT(p, "%s", i ? "," GAP : "");
        if (e->kind == NODE_CALL && e->symbol->parameters[i]->is_out && p->language->has_pointers)
            PUT(p, "%s%s", is_pointer(p, operand) ? "" : "&", operand->symbol->printed);
        else
            npks_print(p, operand, opens ? LEVEL_SUM : LEVEL_ASSIGN);
    }
    PUT(p, END "%s", close);
}

void npks_print_call(printer *p, const char *name, const node *e) {
    PUT(p, "%s", name);
    npks_print_list(p, "(", e, ")");
}

static void print_operator(printer *p, const node *e) {
    const char *text = npks_operators[e->op].text;
    PUT(p, "%s", e->kind == NODE_ASSIGN ? "" : GROUP);
    if (e->kind == NODE_UNARY) {
        PUT(p, "%s", text);
        npks_print(p, e->at[0], level_of(p, e->at[0]) == LEVEL_UNARY ? LEVEL_POSTFIX : LEVEL_UNARY);
    } else if (e->kind == NODE_STEP) {
        PUT(p, "%s", e->is_postfix ? "" : e->op == OP_ADD ? "++" : "--");
        npks_print(p, e->at[0], LEVEL_POSTFIX);
        PUT(p, "%s", !e->is_postfix ? "" : e->op == OP_ADD ? "++" : "--");
    } else if (e->kind == NODE_BINARY) {
        npks_print(p, e->at[0], context_of(e->op, e->at[0], false));
        PUT(p, "%s%s" GAP, e->op == OP_COMMA ? "" : " ", text);
        npks_print(p, e->at[1], context_of(e->op, e->at[1], true));
    } else if (e->kind == NODE_ASSIGN) {
        npks_print(p, e->at[0], LEVEL_UNARY);
        PUT(p, " %s= " GROUP, text);
        npks_print(p, e->at[1], LEVEL_ASSIGN);
    } else {
        npks_print(p, e->at[0], LEVEL_OR);
        PUT(p, GAP "? ");
        npks_print(p, e->at[1], LEVEL_OR);
        PUT(p, GAP ": ");
        npks_print(p, e->at[2], LEVEL_CHOICE);
    }
    PUT(p, END);
}

static void print_bare(printer *p, const node *e) {
    const char *renamed = p->language->renamed[e->builtin];
    switch (e->kind) {
    case NODE_LITERAL:
        PUT(p, "%s", literal_text(p, e));
        break;
    case NODE_NAME:
        PUT(p, "%s%s", is_pointer(p, e) ? "*" : "", e->symbol->printed);
        break;
    case NODE_SWIZZLE:
        npks_print(p, e->at[0], LEVEL_POSTFIX);
        PUT(p, ".");
        for (uint32_t i = 0; i < e->type.size; i++)
            PUT(p, "%c", "xyzw"[e->picks[i]]);
        break;
    case NODE_INDEX:
        npks_print(p, e->at[0], LEVEL_POSTFIX);
        PUT(p, "[");
        npks_print(p, e->at[1], LEVEL_ASSIGN);
        PUT(p, "]");
        break;
    case NODE_BUILTIN:
        npks_print_call(p, renamed ? renamed : npks_builtins[e->builtin].name, e);
        break;
    case NODE_CALL:
        npks_print_call(p, e->symbol->printed, e);
        break;
    case NODE_CONVERT:
    case NODE_VECTOR:
    case NODE_ARRAY:
        npks_print_call(p, p->language->type_name(p, e->type), e);
        break;
    default:
        print_operator(p, e);
    }
}

void npks_print(printer *p, const node *e, precedence context) {
    if (failed(p->u) || (p->language->expression && p->language->expression(p, e, context)))
        return;
    const bool is_bracketed = level_of(p, e) < context;
    PUT(p, "%s", is_bracketed ? "(" : "");
    print_bare(p, e);
    PUT(p, "%s", is_bracketed ? ")" : "");
}

/* NOLINTEND(misc-no-recursion) */
