/* The Metal Shading Language. Its functions are qualified, so the user's namespace stays clean. */
#include "print.h"

static const char *type_name(printer *p, data_type type) {
    const char *name = npks_hlsl.type_name(p, type);
    return type.length ? npks_text(p->u, "metal::array<%s, %u>", name, type.length) : name;
}

static bool expression(printer *p, const node *e, precedence context) {
    const char *renamed = p->language->renamed[e->builtin];
    (void)context;
    if (e->kind == NODE_ARRAY)
        npks_print_list(p, "{", e, "}");
    else if (e->kind != NODE_BUILTIN)
        return false;
    else if (is_bit_cast(e->builtin))
        npks_print_call(p, npks_text(p->u, "as_type<%s>", type_name(p, e->type)), e);
    else
        npks_print_call(
            p, npks_text(p->u, "metal::%s", renamed ? renamed : npks_builtins[e->builtin].name), e);
    return true;
}

static bool declaration(printer *p, const symbol *named, const node *value) {
    const data_type type = named->type;
    PUT(p, "%s", named->is_global ? "constant " : named->is_const ? "const " : "");
    if (named->is_global && type.length)
        PUT(p, "%s %s[%u] = ", type_name(p, type_of(type.base, type.size)), named->printed,
            type.length);
    else
        PUT(p, "%s %s = ", type_name(p, type), named->printed);
    npks_print(p, value, LEVEL_ASSIGN);
    return true;
}

static void parameter(printer *p, const symbol *named) {
    PUT(p, named->is_out ? "thread %s &%s" : "%s %s", type_name(p, named->type), named->printed);
}

static void signature(printer *p, const symbol *function) {
    /* Without `static`, the linker would keep one of two codecs' functions of the same name. */
    PUT(p, "%sstatic inline %s %s", function->mentions ? "" : "__attribute__((unused))" GAP,
        type_name(p, function->type), function->printed);
    npks_print_parameters(p, function);
}

static void preamble(printer *p) { npks_add(&p->u->text, "#include <metal_stdlib>\n\n"); }

const language npks_msl = {
    .is_lowered = true,
    .lacks = LACKS_SWIZZLE_WRITES | LACKS_MIXED_SIZES | LACKS_MIXED_SHIFTS | LACKS_TABLE_VALUES |
             LACKS_WRAPPING,
    .float_suffix = "f",
    .reserved = {npks_cpp_words,
                 "as_type constant device fragment kernel main metal object_data ray_data "
                 "thread threadgroup threadgroup_imageblock vertex MAXFLOAT"},
    .vector_stems = "bool char float half int long short uchar uint ulong ushort",
    .renamed = {[FN_ATAN2] = "atan2", [FN_INVERSE_SQRT] = "rsqrt", [FN_ROUND] = "rint"},
    .type_name = type_name,
    .expression = expression,
    .declaration = declaration,
    .parameter = parameter,
    .signature = signature,
    .preamble = preamble,
};
