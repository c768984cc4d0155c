/* WGSL. */
#include "print.h"

static const char *type_name(printer *p, data_type type) {
    const char letter = "--iuf"[type.base];
    const char *name = type.base == BASE_BOOL ? "bool"
                       : type.size > 1        ? npks_text(p->u, "vec%u%c", type.size, letter)
                                              : npks_text(p->u, "%c32", letter);
    return type.length ? npks_text(p->u, "array<%s, %u>", name, type.length) : name;
}

static bool expression(printer *p, const node *e, precedence context) {
    (void)context;
    if (e->kind == NODE_CHOICE)
        npks_print_call(p, "select",
                        npks_node(p->u, (node){NODE_BUILTIN, e->type, .count = 3},
                                  (const node *[]){e->at[2], e->at[1], e->at[0]}));
    else if (e->kind == NODE_BUILTIN && is_bit_cast(e->builtin))
        npks_print_call(p, npks_text(p->u, "bitcast<%s>", type_name(p, e->type)), e);
    else
        return false;
    return true;
}

static bool declaration(printer *p, const symbol *named, const node *value) {
    PUT(p, "%s %s", named->is_global ? "const" : named->is_written ? "var" : "let", named->printed);
    /* Without a type, a constant would stay abstract, and more exact than in other languages. */
    if (named->is_global && is_scalar(named->type))
        PUT(p, ": %s", type_name(p, named->type));
    PUT(p, " = ");
    npks_print(p, value, LEVEL_ASSIGN);
    return true;
}

static void parameter(printer *p, const symbol *named) {
    PUT(p, named->is_out ? "%s: ptr<function, %s>" : "%s: %s", named->printed,
        type_name(p, named->type));
}

static void signature(printer *p, const symbol *function) {
    PUT(p, "fn %s", function->printed);
    npks_print_parameters(p, function);
    if (function->type.base != BASE_VOID)
        PUT(p, " -> %s", type_name(p, function->type));
}

const language npks_wgsl = {
    .is_lowered = true,
    .lacks = LACKS_SWIZZLE_WRITES | LACKS_MIXED_SIZES | LACKS_MIXED_BITS | LACKS_DO |
             LACKS_PARAMETER_WRITES | LACKS_INFINITE_CONSTANTS | LACKS_CONSTANT_CALLS,
    .has_pointers = true,
    .is_wgsl_like = true,
    .float_suffix = "",
    .reserved = {npks_cpp_words,
                 "alias array atan2 bitcast const_assert continuing diagnostic enable f32 fn "
                 "function i32 inverseSqrt let loop override ptr round select u32 var vec2f vec2i "
                 "vec2u vec3f vec3i vec3u vec4f vec4i vec4u",
                 "Self abstract active as asm_fragment async attribute await become binding_array "
                 "cast coherent column_major common compile compile_fragment crate debugger demote "
                 "demote_to_helper extends external fallthrough filter final finally from fxgroup "
                 "get groupshared impl implements import instanceof interface layout macro "
                 "macro_rules match meta mod module move mut nil noinline nointerpolation "
                 "non_coherent noncoherent noperspective null of package packoffset partition pass "
                 "patch pixelfragment premerge priv pub readonly ref regardless require resource "
                 "self set shared smooth snorm std subroutine super target trait type unless unorm "
                 "unsafe unsized use varying wgsl where with writeonly yield"},
    .renamed = {[FN_ATAN2] = "atan2", [FN_INVERSE_SQRT] = "inverseSqrt", [FN_ROUND] = "round"},
    .type_name = type_name,
    .expression = expression,
    .declaration = declaration,
    .parameter = parameter,
    .signature = signature,
};
