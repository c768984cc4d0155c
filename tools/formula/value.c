#include "value.h"

#include <string.h>

#include <tools/base/support.h>

enum { OPERATIONS_MAX = 50000 };

void require_success(const unit *u) {
    if (failed(u))
        stop("%s", u->error->message);
}

void *unit_memory(unit *u, size_t count, size_t size) {
    void *memory = npks_allocate(u, count * size);
    require_success(u);
    return memory;
}

const char *string_literal(unit *u, const char *text) {
    char *literal = unit_memory(u, strlen(text) + 1, 4), *to = literal;
    for (*to++ = '"'; *text; text++) {
        const bool is_plain = *text >= ' ' && *text <= '~' && !strchr("\"\\?@#", *text);
        to += snprintf(to, 5, is_plain ? "%c" : "\\%03o", (unsigned char)*text);
    }
    *to = '"';
    return literal;
}

/* Both kinds of integer are vu, so that they wrap. */
static const char *vector_type(base_type base) {
    return base == BASE_FLOAT ? "vf" : base == BASE_BOOL ? "vm" : "vu";
}

static void add_bits(npks_buffer *to, value a) {
    if (a.kind == KNOWN)
        npks_add(to, "0x%Xu", a.base == BASE_BOOL ? 0 - a.at.bits : a.at.bits);
    else
        npks_add(to, "s[%u]", a.at.bits);
}

void emit(emitter *e, npks_buffer *to, const char *format, const value *operands) {
    for (; *format; format++) {
        if (*format != '@' && *format != '#') {
            npks_add_span(to, format, 1);
            continue;
        }
        const value a = *operands++;
        e->reads |= to == &e->body ? a.reads : 0;
        if (a.kind == VARYING) {
            npks_add(to, "t%u", a.at.bits);
        } else if (*format == '#') {
            add_bits(to, a);
        } else {
            npks_add(to, "%s_of(", vector_type(a.base));
            add_bits(to, a);
            npks_add(to, ")");
        }
    }
}

static void limit_size(emitter *e) {
    if (e->local_count + e->slot_count > OPERATIONS_MAX)
        npks_refuse(e->u, "with every call written out, it has over %d operations", OPERATIONS_MAX);
    require_success(e->u);
}

value new_local(emitter *e, base_type base, const char *format, const value *operands) {
    limit_size(e);
    npks_add(&e->locals, "    %s t%u = {0};\n", vector_type(base), e->local_count);
    npks_add(&e->body, "    t%u = ", e->local_count);
    emit(e, &e->body, format, operands);
    npks_add(&e->body, ";\n");
    return (value){(uint8_t)base, VARYING, 0, {.bits = e->local_count++}};
}

static bool are_all(value_kind at_most, uint32_t count, const value *operands) {
    for (uint32_t i = 0; i < count; i++)
        if (operands[i].kind > at_most)
            return false;
    return true;
}

static value operation(emitter *e, base_type base, const char *format, uint32_t count,
                       const value *operands) {
    if (!are_all(UNIFORM, count, operands))
        return new_local(e, base, format, operands);
    limit_size(e);
    value made = {(uint8_t)base, UNIFORM, 0, {.bits = e->slot_count++}};
    for (uint32_t i = 0; i < count; i++)
        made.reads |= operands[i].reads;
    npks_add(&e->setup, "    s[%u] = %s(", made.at.bits, base == BASE_FLOAT ? "vf_bits" : "");
    emit(e, &e->setup, format, operands);
    npks_add(&e->setup, ");\n");
    return made;
}

/* What `like` gives for known operands. */
static value folded(node like, const value *operands) {
    static const node blank = {NODE_LITERAL, .type.size = 1};
    node first = blank, second = blank, third = blank, *literals[] = {&first, &second, &third};
    union {
        node made;
        char room[sizeof(node) + sizeof literals];
    } all = {like};
    for (uint32_t i = 0; i < like.count && i < COUNT_OF(literals); i++) {
        literals[i]->type.base = operands[i].base;
        literals[i]->value[0] = operands[i].at;
    }
    memcpy(all.room + offsetof(node, at), literals, sizeof literals);
    npks_evaluate(&all.made);
    return known(like.type.base, all.made.value[0]);
}

value value_unary(emitter *e, operator_id op, value a) {
    if (a.kind == KNOWN)
        return folded((node){NODE_UNARY, type_of(a.base, 1), 1, .op = op}, &a);
    return operation(e, a.base, op == OP_NOT ? "vm_not(@)" : op == OP_NEGATE ? "-@" : "~@", 1, &a);
}

static const char *format_of(emitter *e, operator_id op, value a, value b) {
    const char letter = "-biuf"[a.base];
    const bool is_safe_divisor = b.kind == KNOWN && b.at.integer > 0;
    const char *count = b.kind == VARYING ? "@" : "#";
    switch (op) {
    case OP_AND:
        return "vm_and(@, @)";
    case OP_OR:
        return "vm_or(@, @)";
    case OP_EQUAL:
        return npks_text(e->u, "equal_%c(@, @)", letter == 'i' ? 'u' : letter);
    case OP_LESS:
        return npks_text(e->u, "less_%c(@, @)", letter);
    case OP_AT_MOST:
        return letter == 'f' ? "vf_less_equal(@, @)" : npks_text(e->u, "at_most_%c(@, @)", letter);
    case OP_LEFT:
        return npks_text(e->u, "@ << (%s & 31)", count);
    case OP_RIGHT:
        return npks_text(e->u,
                         letter == 'i' ? "(vu)((vi)@ >> (%s)(%s & 31))" : "@ >> (%s)(%s & 31)",
                         b.kind != VARYING ? "int"
                         : letter == 'i'   ? "vi"
                                           : "vu",
                         count);
    case OP_DIVIDE:
    case OP_REMAINDER:
        if (letter != 'f' && !is_safe_divisor)
            return npks_text(e->u, "%s_%c(@, @)", op == OP_DIVIDE ? "divide" : "remainder", letter);
        return npks_text(e->u, letter == 'i' ? "(vu)((vi)@ %s (vi)@)" : "@ %s @",
                         npks_operators[op].text);
    default:
        return npks_text(e->u, "@ %s @", npks_operators[op].text);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): one level */
value value_binary(emitter *e, operator_id op, value a, value b) {
    const precedence level = npks_operators[op].level;
    const base_type base = level == LEVEL_EQUALITY || level == LEVEL_ORDER ? BASE_BOOL : a.base;
    const value both[] = {a, b};
    if (are_all(KNOWN, 2, both))
        return folded((node){NODE_BINARY, type_of(base, 1), 2, .op = op}, both);
    if ((op == OP_AND || op == OP_OR) && (a.kind == KNOWN || b.kind == KNOWN))
        return is_known_as(a, op == OP_OR) || is_known_as(b, op == OP_AND) ? a : b;
    if (op == OP_GREATER || op == OP_AT_LEAST)
        return value_binary(e, op == OP_GREATER ? OP_LESS : OP_AT_MOST, b, a);
    if (op == OP_UNEQUAL)
        return value_unary(e, OP_NOT, value_binary(e, OP_EQUAL, a, b));
    return operation(e, base, format_of(e, op, a, b), 2, both);
}

value value_builtin(emitter *e, const node *call, const value *operands) {
    if (are_all(KNOWN, call->count, operands))
        return folded(*call, operands);
    return operation(e, call->type.base,
                     npks_text(e->u, "%s%s_%c(%.*s)", npks_builtins[call->builtin].name,
                               call->builtin == FN_ATAN2 ? "2" : "", "-biuf"[operands[0].base],
                               (int)(3 * call->count - 2), "@, @, @"),
                     call->count, operands);
}

value value_converted(emitter *e, base_type base, value a) {
    const node like = {NODE_CONVERT, type_of(base, 1), .count = 1};
    if (a.kind == KNOWN)
        return folded(like, &a);
    if (a.base == BASE_BOOL)
        return value_select(e, a, folded(like, (value[]){truth(true)}), known(base, (scalar){0}));
    if (a.base == BASE_FLOAT || base == BASE_FLOAT)
        return operation(e, base, npks_text(e->u, "%c_from_%c(@)", "-biuf"[base], "-biuf"[a.base]),
                         1, &a);
    a.base = (uint8_t)base;
    return a;
}

value value_select(emitter *e, value condition, value yes, value no) {
    if (condition.kind == KNOWN)
        return condition.at.bits ? yes : no;
    if (yes.base == BASE_VOID || no.base == BASE_VOID)
        return (value){0};
    if (yes.kind == no.kind && yes.at.bits == no.at.bits)
        return yes;
    return operation(e, yes.base, npks_text(e->u, "%s_select(@, @, @)", vector_type(yes.base)), 3,
                     (value[]){condition, yes, no});
}

/* Prints one table for each component, all of a length that vf_lookup may read. */
static void add_tables(emitter *e, symbol *array) {
    array->printed = npks_text(e->u, "table%u", e->table_count++);
    npks_add(&e->tables, "static _Alignas(64) const uint32_t %s[][%u] = {", array->printed,
             (array->type.length + 15) / 16 * 16);
    for (uint32_t component = 0; component < array->type.size; component++) {
        npks_add(&e->tables, "{");
        for (uint32_t i = 0; i < array->type.length; i++)
            npks_add(&e->tables, "%s0x%Xu,", i % 8 ? " " : "\n    ",
                     array->value->at[i]->value[component].bits);
        npks_add(&e->tables, "},");
    }
    npks_add(&e->tables, "};\n\n");
}

value value_from_table(emitter *e, symbol *array, uint32_t component, value index) {
    const base_type base = array->type.base;
    if (!array->printed)
        add_tables(e, array);
    const char *element =
        npks_text(e->u, "look_up(%s[%u], %u, @)", array->printed, component, array->type.length);
    return operation(e, base,
                     npks_text(e->u,
                               base == BASE_FLOAT  ? "vf_from_bits(%s)"
                               : base == BASE_BOOL ? "less_i(vu_of(0), %s)"
                                                   : "%s",
                               element),
                     1, &index);
}
