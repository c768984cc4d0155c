/* C99 that is also C++ and CUDA. Vectors and arrays are structs, and the tree is scalarized. */
#include <math.h>

#include "print.h"

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it */

static const char *builtin_name(printer *p, const node *e) {
    const char *name = npks_builtins[e->builtin].name, *renamed = p->language->renamed[e->builtin];
    if (is_bit_cast(e->builtin))
        return npks_c_helper(p, e->builtin == FN_FLOAT_TO_INT    ? "int_bits"
                                : e->builtin == FN_FLOAT_TO_UINT ? "bits"
                                : e->builtin == FN_INT_TO_FLOAT  ? "from_int_bits"
                                                                 : "from_bits");
    if (is_integer(e->type))
        return npks_c_helper(p,
                             npks_text(p->u, "%c%s", e->type.base == BASE_INT ? 'i' : 'u', name));
    if (npks_is_among(name, "clamp fract max min mix sign step"))
        return npks_c_helper(p, name);
    return renamed ? renamed : npks_text(p->u, "%sf", name);
}

/* Scaling by it is exact, so fusing changes nothing. */
static bool is_power_of_two(const node *e) {
    int exponent;
    return e->is_constant && fabsf(frexpf(e->value[0].real, &exponent)) == 0.5f;
}

/* The function that does an operator's work, or NULL. */
static const char *operator_name(printer *p, const node *e) {
    const node *b = e->at[1];
    if (e->type.base == BASE_FLOAT)
        return e->op != OP_MULTIPLY || p->may_fuse || e->is_constant || is_power_of_two(e->at[0]) ||
                       is_power_of_two(b)
                   ? NULL
                   : npks_c_helper(p, "mul");
    const bool is_safe = b->is_constant && b->value[0].integer != 0 && b->value[0].integer != -1;
    if ((e->op != OP_DIVIDE && e->op != OP_REMAINDER) || is_safe)
        return NULL;
    return npks_c_helper(p, npks_text(p->u, "%c%s", e->type.base == BASE_INT ? 'i' : 'u',
                                      e->op == OP_DIVIDE ? "div" : "rem"));
}

static void print_member(printer *p, const node *whole, const char *member) {
    if (whole->kind == NODE_NAME && whole->symbol->is_out) {
        PUT(p, "%s->%s", whole->symbol->printed, member);
    } else {
        npks_print(p, whole, LEVEL_POSTFIX);
        PUT(p, ".%s", member);
    }
}

static void print_index(printer *p, const node *e) {
    const node *array = e->at[0], *index = e->at[1];
    const bool is_table = array->kind == NODE_NAME && array->symbol->is_global;
    if (is_table)
        PUT(p, "%s(", array->symbol->printed);
    else
        print_member(p, array, "at[");
    if (index->is_constant) {
        PUT(p, "%u", index->value[0].bits);
    } else {
        PUT(p, "%s(", npks_c_helper(p, "within"));
        npks_print(p, npks_convert(p->u, BASE_INT, index), LEVEL_ASSIGN);
        PUT(p, ", %u)", array->type.length);
    }
    PUT(p, "%s", is_table ? ")" : "]");
}

static bool is_same_variable(const node *a, const node *b) {
    if (a->kind == NODE_SWIZZLE && b->kind == NODE_SWIZZLE)
        return a->picks[0] == b->picks[0] && is_same_variable(a->at[0], b->at[0]);
    return a->kind == NODE_NAME && b->kind == NODE_NAME && a->symbol == b->symbol;
}

/* `condition ? -a : a` needs only the sign bit, which is much less work than a select. */
static bool print_negation(printer *p, const node *e) {
    if (e->kind != NODE_CHOICE || !same_type(e->type, type_of(BASE_FLOAT, 1)) ||
        e->at[1]->kind != NODE_UNARY || !is_same_variable(e->at[1]->at[0], e->at[2]))
        return false;
    PUT(p, "%s(", npks_c_helper(p, "negate_if"));
    npks_print(p, e->at[0], LEVEL_ASSIGN);
    PUT(p, ", ");
    npks_print(p, e->at[2], LEVEL_ASSIGN);
    PUT(p, ")");
    return true;
}

static bool expression(printer *p, const node *e, precedence context) {
    if (print_negation(p, e))
        return true;
    const char *name =
        e->kind == NODE_BUILTIN  ? builtin_name(p, e)
        : e->kind == NODE_BINARY ? operator_name(p, e)
        : e->kind == NODE_VECTOR
            ? npks_c_helper(p, npks_text(p->u, "make_%s", npks_type_name(p->u, e->type)))
        : e->kind == NODE_CHOICE && same_type(e->type, type_of(BASE_FLOAT, 1))
            ? npks_c_helper(p, "select")
            : NULL;
    if (name) {
        npks_print_call(p, name, e);
    } else if (e->kind == NODE_CONVERT) {
        PUT(p, "%s(%s)", context > LEVEL_UNARY ? "(" : "", npks_c_type(p, e->type));
        npks_print(p, e->at[0], LEVEL_UNARY);
        PUT(p, "%s", context > LEVEL_UNARY ? ")" : "");
    } else if (e->kind == NODE_SWIZZLE) {
        print_member(p, e->at[0], (const char *[]){"x", "y", "z", "w"}[e->picks[0]]);
    } else if (e->kind == NODE_INDEX) {
        print_index(p, e);
    } else {
        return false;
    }
    return true;
}

static void print_initializer(printer *p, const node *value) {
    if (value->kind == NODE_VECTOR) {
        npks_print_list(p, "{", value, "}");
    } else if (value->kind == NODE_ARRAY) {
        PUT(p, "{" HANGING);
        for (uint32_t i = 0; i < value->count; i++) {
            PUT(p, "%s", i ? "," GAP : "");
            print_initializer(p, value->at[i]);
        }
        PUT(p, END "}");
    } else {
        npks_print(p, value, LEVEL_ASSIGN);
    }
}

/* NOLINTEND(misc-no-recursion) */

/* Only inside a function can one table serve both a CUDA device and its host. */
static void print_table(printer *p, const symbol *named, const node *value) {
    const char *element = npks_c_type(p, type_of(named->type.base, named->type.size));
    PUT(p, "%s %s %s(int32_t i) {", npks_c_inline(p), element, named->printed);
    npks_end_line(p);
    p->indent += INDENT;
    PUT(p, "static const %s table[%u] = ", element, named->type.length);
    print_initializer(p, value);
    PUT(p, ";");
    npks_end_line(p);
    p->indent -= INDENT;
    npks_add(&p->u->body, "    return table[i];\n}\n");
}

static bool declaration(printer *p, const symbol *named, const node *value) {
    if (named->is_global && named->type.length) {
        print_table(p, named, value);
        return false;
    }
    PUT(p, "%s%s%s %s = %s", named->is_global ? "static " : "", named->is_written ? "" : "const ",
        npks_c_type(p, named->type), named->printed, value->kind == NODE_ARRAY ? "{" : "");
    print_initializer(p, value);
    PUT(p, "%s", value->kind == NODE_ARRAY ? "}" : "");
    return true;
}

static void parameter(printer *p, const symbol *named) {
    PUT(p, "%s %s%s", npks_c_type(p, named->type), named->is_out ? "*" : "", named->printed);
}

static void signature(printer *p, const symbol *function) {
    PUT(p, "%s %s %s", npks_c_inline(p), npks_c_type(p, function->type), function->printed);
    npks_print_parameters(p, function);
}

const language npks_c = {
    .is_lowered = true,
    .lacks = LACKS_SWIZZLE_WRITES | LACKS_TABLE_VALUES | LACKS_VECTORS | LACKS_INDEXED_WRITES |
             LACKS_WRAPPING,
    .has_pointers = true,
    .float_suffix = "f",
    .reserved = {npks_cpp_words,
                 "acosf asinf atan2f atanf ceilf cosf exp2f expf fabsf floorf int32_t log2f logf "
                 "main math_errhandling powf rintf sinf sqrtf tanf truncf uint32_t"},
    .prefixed =
        "INLINE PUBLIC bits clamp component_count fract from_bits from_components from_int_bits "
        "iabs iclamp idiv imax imin int_bits irem "
        "ivec2 ivec3 ivec4 make_ivec2 make_ivec3 make_ivec4 make_uvec2 make_uvec3 "
        "make_uvec4 make_vec2 make_vec3 make_vec4 "
        "max min mix mul negate_if pack pack_frame select sign step to_components uclamp udiv umax "
        "umin "
        "unpack unpack_frame urem uvec2 uvec3 uvec4 vec2 vec3 vec4 within",
    .renamed = {[FN_ABS] = "fabsf", [FN_ATAN2] = "atan2f", [FN_ROUND] = "rintf"},
    .type_name = npks_c_type,
    .expression = expression,
    .declaration = declaration,
    .parameter = parameter,
    .signature = signature,
    .preamble = npks_c_preamble,
};
