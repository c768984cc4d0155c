/* HLSL, for shader model 4 and later. */
#include "print.h"

static const char *type_name(printer *p, data_type type) {
    const char *name = npks_type_name(p->u, type_of(type.base, 1));
    return type.size > 1 ? npks_text(p->u, "%s%u", name, type.size) : name;
}

/* An int that is made of literals alone has no width in DXC, which then warns of shifting it. */
static bool has_no_width(const node *e) {
    return e->type.base == BASE_INT && is_scalar(e->type) && e->kind != NODE_NAME &&
           e->kind != NODE_SWIZZLE && e->kind != NODE_CALL && e->kind != NODE_INDEX &&
           e->kind != NODE_CONVERT &&
           (e->kind != NODE_BINARY || (e->at[0]->kind != NODE_NAME && e->at[1]->kind != NODE_NAME));
}

static bool expression(printer *p, const node *e, precedence context) {
    if (e->kind == NODE_LITERAL && e->type.base == BASE_INT && e->spelling) {
        /* In decimal, because FXC takes a hex literal as unsigned. */
        npks_print(p, npks_constant(p->u, e->type, e->value), context);
    } else if (e->kind == NODE_ARRAY) {
        npks_print_list(p, "{", e, "}");
    } else if (e->kind == NODE_VECTOR && e->count == 1) {
        /* Only a cast can spread one value over a vector. */
        PUT(p, "%s(%s)", context > LEVEL_UNARY ? "(" : "", type_name(p, e->type));
        npks_print(p, e->at[0], LEVEL_POSTFIX);
        PUT(p, "%s", context > LEVEL_UNARY ? ")" : "");
    } else if (e->kind == NODE_BUILTIN && e->builtin == FN_SIGN) {
        PUT(p, "%s", type_name(p, e->type)); /* its result is an int here */
        npks_print_list(p, "(sign(", e, "))");
    } else if (e->kind == NODE_BINARY && npks_operators[e->op].level == LEVEL_SHIFT &&
               has_no_width(e->at[0])) {
        const node *sized = npks_node(p->u, (node){NODE_CONVERT, e->type, .count = 1}, e->at);
        npks_print(p, npks_rebuilt(p->u, e, (const node *[]){sized, e->at[1]}), context);
    } else {
        return false;
    }
    return true;
}

static bool declaration(printer *p, const symbol *named, const node *value) {
    /* A global that is not static is a uniform. */
    PUT(p, "%s%s", named->is_global ? "static " : "", named->is_const ? "const " : "");
    npks_print_typed(p, named);
    PUT(p, " = ");
    npks_print(p, value, LEVEL_ASSIGN);
    return true;
}

const language npks_hlsl = {
    .is_lowered = true,
    .lacks =
        LACKS_MIXED_SIZES | LACKS_MIXED_SHIFTS | LACKS_INDEXED_WRITES | LACKS_CONTINUE_IN_SWITCH,
    .leaks_loop_variables = true,
    .reserves_capitals = true,
    .float_suffix = "f",
    .reserved =
        {npks_cpp_words,
         "asfloat asint asuint atan2 cbuffer centroid column_major compile compile_fragment decl "
         "frac fxgroup globallycoherent groupshared indices interface lerp line lineadj linear "
         "matrix nointerpolation noperspective packoffset pass payload pixelfragment pixelshader "
         "point primitives round row_major rsqrt sample sampler sampler1d sampler2d sampler3d "
         "sampler_state samplercube shared snorm stateblock stateblock_state string tbuffer "
         "technique technique10 technique11 texture texture1d texture2d texture3d texturecube "
         "triangle triangleadj unorm vector vertexfragment vertexshader vertices"},
    .vector_stems =
        "bool double dword float float16_t float32_t float64_t half int int16_t int32_t "
        "int64_t min10float min12int min16float min16int min16uint uint uint16_t uint32_t uint64_t",
    .renamed = {[FN_ATAN2] = "atan2",
                [FN_FLOAT_TO_INT] = "asint",
                [FN_FLOAT_TO_UINT] = "asuint",
                [FN_FRACT] = "frac",
                [FN_INT_TO_FLOAT] = "asfloat",
                [FN_INVERSE_SQRT] = "rsqrt",
                [FN_MIX] = "lerp",
                [FN_ROUND] = "round",
                [FN_UINT_TO_FLOAT] = "asfloat"},
    .type_name = type_name,
    .expression = expression,
    .declaration = declaration,
    .parameter = npks_print_inout_parameter,
    .signature = npks_print_typed_signature,
};
