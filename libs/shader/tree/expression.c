/* Making constants, names and operators. */
#include <math.h>
#include <string.h>

#include "tree.h"

const node npks_nothing = {.kind = NODE_LITERAL, .type = {BASE_VOID, 1, 0}, .is_constant = true};

const node *npks_node(unit *u, node like, const node *const *at) {
    node *made = npks_allocate(u, sizeof *made + like.count * sizeof(node *));
    if (!made)
        return &npks_nothing;
    *made = like;
    made->depth = 0;
    made->has_effects = like.kind == NODE_ASSIGN || like.kind == NODE_STEP;
    made->has_calls = like.kind == NODE_CALL &&
                      strncmp(like.symbol->name->text, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) != 0;
    for (uint32_t i = 0; i < like.count; i++) {
        made->at[i] = at[i];
        made->has_calls |= at[i]->has_calls;
        made->is_constant &= at[i]->is_constant;
        made->has_effects |=
            at[i]->has_effects || (like.kind == NODE_CALL && like.symbol->parameters[i]->is_out);
        made->depth = at[i]->depth < made->depth ? made->depth : at[i]->depth + 1;
    }
    if (made->is_constant && made->count)
        npks_evaluate(made);
    return made;
}

const node *npks_rebuilt(unit *u, const node *like, const node *const *at) {
    return npks_node(u, *like, at);
}

static const node *literal(unit *u, base_type base, scalar value) {
    /* No literal is infinite or NaN. */
    const bool needs_bits = base == BASE_FLOAT && !isfinite(value.real);
    const node *plain = npks_node(u,
                                  (node){NODE_LITERAL, type_of(needs_bits ? BASE_UINT : base, 1),
                                         .is_constant = true, .value = {value}},
                                  NULL);
    const node cast = {NODE_BUILTIN, type_of(base, 1), 1, .builtin = FN_UINT_TO_FLOAT,
                       .is_constant = true};
    return needs_bits ? npks_node(u, cast, &plain) : plain;
}

const node *npks_constant(unit *u, data_type type, const scalar *value) {
    const node *parts[4] = {literal(u, type.base, value[0])};
    bool all_alike = true;
    if (type.size == 1)
        return parts[0];
    for (uint32_t i = 1; i < type.size; i++) {
        parts[i] = literal(u, type.base, value[i]);
        all_alike &= value[i].bits == value[0].bits;
    }
    return npks_node(u, (node){NODE_VECTOR, type, all_alike ? 1 : type.size, .is_constant = true},
                     parts);
}

const node *npks_number(unit *u, data_type type, int number) {
    const scalar one =
        type.base == BASE_FLOAT ? (scalar){.real = (float)number} : (scalar){.integer = number};
    const node *element =
        npks_constant(u, type_of(type.base, type.size), (scalar[]){one, one, one, one});
    if (!type.length)
        return element;
    const node **elements = npks_allocate(u, type.length * sizeof(node *));
    if (!elements)
        return &npks_nothing;
    for (uint32_t i = 0; i < type.length; i++)
        elements[i] = element;
    return npks_construct(u, type, type.length, elements);
}

static const node *plain_value(unit *u, const node *constant) {
    bool is_plain = constant->kind == NODE_LITERAL || constant->kind == NODE_VECTOR;
    for (uint32_t i = 0; i < constant->count; i++)
        is_plain &= constant->at[i]->kind == NODE_LITERAL;
    return is_plain ? constant : npks_constant(u, constant->type, constant->value);
}

const node *npks_value_of(unit *u, const node *constant) {
    if (!constant->type.length)
        return plain_value(u, constant);
    const node *array = elements_of(constant);
    const node **elements = npks_allocate(u, array->count * sizeof(node *));
    if (!elements)
        return &npks_nothing;
    for (uint32_t i = 0; i < array->count; i++)
        elements[i] = plain_value(u, array->at[i]);
    return npks_rebuilt(u, array, elements);
}

/* Arithmetic on floats stays as written, since 1.0 / 3.0 says more than its digits. */
const node *npks_folded(unit *u, node like, const node *const *at) {
    like.is_constant = true;
    const node *made = npks_node(u, like, at);
    if (!made->is_constant)
        return made;
    const bool computes = made->kind == NODE_UNARY || made->kind == NODE_BINARY ||
                          made->kind == NODE_CONVERT || made->kind == NODE_BUILTIN;
    const bool relabels = (made->kind == NODE_UNARY || made->kind == NODE_CONVERT) &&
                          made->at[0]->kind == NODE_LITERAL;
    return relabels || (computes && made->type.base != BASE_FLOAT)
               ? npks_constant(u, made->type, made->value)
               : made;
}

const node *npks_name(unit *u, symbol *named) {
    if (named->is_inlined)
        return named->value;
    node name = {NODE_NAME, named->type, .symbol = named, .is_constant = named->value != NULL};
    if (named->value)
        memcpy(name.value, named->value->value, sizeof name.value);
    return npks_node(u, name, NULL);
}

void npks_require_type(unit *u, const node *given, data_type wanted, const char *role) {
    if (!same_type(given->type, wanted))
        npks_refuse(u, "%s must be %s, not %s", role, npks_type_name(u, wanted),
                    npks_type_name(u, given->type));
}

static bool is_number(data_type type) { return type.base >= BASE_INT && !type.length; }

const node *npks_unary(unit *u, operator_id op, const node *a) {
    if (op == OP_NOT ? !same_type(a->type, type_of(BASE_BOOL, 1))
                     : !is_number(a->type) || (op == OP_COMPLEMENT && !is_integer(a->type)))
        npks_refuse(u, "\"%s\" does not take %s", npks_operators[op].text,
                    npks_type_name(u, a->type));
    if (op == OP_ADD)
        return a;
    return npks_folded(u, (node){NODE_UNARY, a->type, 1, .op = op}, &a);
}

static data_type result_of(unit *u, operator_id op, data_type a, data_type b) {
    const precedence level = npks_operators[op].level;
    const bool numbers = is_number(a) && is_number(b);
    const bool sizes_agree = a.size == b.size || b.size == 1;
    data_type result = type_of(BASE_BOOL, 1);
    bool fits;
    if (level == LEVEL_OR || level == LEVEL_AND) {
        fits = same_type(a, result) && same_type(b, result);
    } else if (level == LEVEL_EQUALITY) {
        fits = same_type(a, b) && a.size == 1 && a.base != BASE_VOID;
    } else if (level == LEVEL_ORDER) {
        fits = numbers && same_type(a, b) && a.size == 1;
    } else if (level == LEVEL_SHIFT) {
        fits = numbers && is_integer(a) && is_integer(b) && sizes_agree;
        result = a;
    } else {
        fits = numbers && a.base == b.base && (sizes_agree || a.size == 1) &&
               (is_integer(a) || (level >= LEVEL_SUM && op != OP_REMAINDER));
        result = a.size > 1 ? a : b;
    }
    if (!fits)
        npks_refuse(u, "\"%s\" does not take %s and %s%s", npks_operators[op].text,
                    npks_type_name(u, a), npks_type_name(u, b),
                    numbers && a.base != b.base
                        ? ": nothing converts by itself, so write 1.0 for a float and 1u for a uint"
                        : "");
    return result;
}

static bool is_literal(const node *a, float value) {
    return a->kind == NODE_LITERAL &&
           (a->type.base == BASE_FLOAT ? a->value[0].real : (float)a->value[0].integer) == value;
}

/* What is left when an operand, often an option, decides the result or changes nothing. */
static const node *shortcut(unit *u, operator_id op, const node *a, const node *b) {
    if ((op == OP_AND || op == OP_OR) && a->is_constant)
        return a->value[0].bits == (op == OP_OR) ? a : b;
    if ((op == OP_AND || op == OP_OR) && b->is_constant && !a->has_effects)
        return b->value[0].bits == (op == OP_OR) ? b : a;
    if ((op == OP_MULTIPLY || op == OP_DIVIDE) && is_literal(b, 1))
        return a;
    if (op == OP_MULTIPLY && is_literal(a, 1))
        return b;
    if (op == OP_MULTIPLY && b->type.base == BASE_FLOAT && is_literal(b, -1))
        return npks_unary(u, OP_NEGATE, a);
    const bool ignores_zero = op == OP_LEFT || op == OP_RIGHT || op == OP_ADD || op == OP_SUBTRACT;
    return ignores_zero && is_integer(b->type) && is_literal(b, 0) ? a : NULL;
}

const node *npks_binary(unit *u, operator_id op, const node *a, const node *b) {
    const data_type type = op == OP_COMMA ? b->type : result_of(u, op, a->type, b->type);
    const node *simpler = shortcut(u, op, a, b);
    if (simpler)
        return simpler;
    const node both = {NODE_BINARY, type, 2, .op = op}, *at[] = {a, b};
    return op == OP_COMMA ? npks_node(u, both, at) : npks_folded(u, both, at);
}

const node *npks_equals(unit *u, const node *a, uint32_t number) {
    return npks_binary(u, OP_EQUAL, a, npks_number(u, a->type, (int)number));
}

const node *npks_choice(unit *u, const node *condition, const node *yes, const node *no) {
    npks_require_type(u, condition, type_of(BASE_BOOL, 1), "a condition");
    npks_require_type(u, no, yes->type, "what follows \":\"");
    if (condition->is_constant)
        return condition->value[0].bits ? yes : no;
    return npks_node(u, (node){NODE_CHOICE, yes->type, .count = 3},
                     (const node *[]){condition, yes, no});
}

void npks_note_write(unit *u, const node *target) {
    symbol *variable = variable_in(target);
    if (!variable || variable->is_const) {
        npks_refuse(u, "only a variable that is not const can be written");
        return;
    }
    for (const node *part = target; part->kind != NODE_NAME; part = part->at[0])
        for (uint32_t i = 1; part->kind == NODE_SWIZZLE && i < part->type.size; i++)
            if (memchr(part->picks, part->picks[i], i))
                npks_refuse(u, "a swizzle that repeats a component cannot be written");
    variable->is_written = true;
}

const node *npks_assign(unit *u, operator_id op, const node *target, const node *value) {
    npks_note_write(u, target);
    if (op == OP_NONE || !same_type(result_of(u, op, target->type, value->type), target->type))
        npks_require_type(u, value, target->type, "the value assigned");
    return npks_node(u, (node){NODE_ASSIGN, target->type, 2, .op = op},
                     (const node *[]){target, value});
}

const node *npks_step(unit *u, operator_id op, const node *target, bool is_postfix) {
    npks_note_write(u, target);
    if (!is_number(target->type))
        npks_refuse(u, "++ and -- do not take %s", npks_type_name(u, target->type));
    return npks_node(u, (node){NODE_STEP, target->type, 1, .op = op, .is_postfix = is_postfix},
                     &target);
}

const node *npks_swizzle(unit *u, const node *vector, const uint8_t *picks, uint32_t count) {
    const bool is_nested = vector->kind == NODE_SWIZZLE;
    const node *whole = is_nested ? vector->at[0] : vector;
    node swizzle = {NODE_SWIZZLE, type_of(vector->type.base, count), .count = 1};
    bool changes_nothing = count == whole->type.size;
    for (uint32_t i = 0; i < count; i++) {
        swizzle.picks[i] = is_nested ? vector->picks[picks[i]] : picks[i];
        changes_nothing &= swizzle.picks[i] == i;
    }
    return changes_nothing ? whole : npks_folded(u, swizzle, &whole);
}

const node *npks_component(unit *u, const node *vector, uint32_t index) {
    return npks_swizzle(u, vector, &(uint8_t){(uint8_t)index}, 1);
}

const node *npks_index(unit *u, const node *whole, const node *index) {
    const data_type type = whole->type;
    if (is_scalar(type) || !is_scalar(index->type) || !is_integer(index->type))
        npks_refuse(u, "%s cannot be indexed by %s", npks_type_name(u, type),
                    npks_type_name(u, index->type));
    if (index->is_constant && index->value[0].bits >= (type.length ? type.length : type.size))
        npks_refuse(u, "%s has no element %d", npks_type_name(u, type), index->value[0].integer);
    if (failed(u))
        return &npks_nothing;
    if (index->is_constant && !type.length)
        return npks_component(u, whole, index->value[0].bits);
    const data_type element = type_of(type.base, type.length ? type.size : 1);
    return npks_folded(u, (node){NODE_INDEX, element, .count = 2}, (const node *[]){whole, index});
}
