/* GLSL, which has all that the source can say. */
#include "print.h"

static const char *type_name(printer *p, data_type type) { return npks_type_name(p->u, type); }

static void print_typed(printer *p, const symbol *named) {
    PUT(p, "%s %s", type_name(p, type_of(named->type.base, named->type.size)), named->printed);
    if (named->type.length)
        PUT(p, "[%u]", named->type.length);
}

static bool declaration(printer *p, const symbol *named, const node *value) {
    PUT(p, "%s", named->value ? "const " : "");
    print_typed(p, named);
    if (value) {
        PUT(p, " = ");
        npks_print(p, value, LEVEL_ASSIGN);
    }
    return true;
}

static void parameter(printer *p, const symbol *named) {
    PUT(p, "%s", !named->is_out ? "" : named->is_in ? "inout " : "out ");
    print_typed(p, named);
}

static void signature(printer *p, const symbol *function) {
    print_typed(p, function);
    npks_print_parameters(p, function);
}

static void preamble(printer *p) {
    npks_add(&p->u->text, "precision highp float;\nprecision highp int;\n\n");
}

const language npks_glsl = {
    .float_suffix = "",
    .reserved =
        {"active asm attribute buffer cast centroid class coherent common enum extern "
         "external filter fixed flat goto half inline input interface invariant layout long "
         "main namespace noinline noperspective output packed partition patch public readonly "
         "resource restrict sample shared short sizeof smooth static subroutine superp "
         "template this typedef union unsigned using varying volatile writeonly"},
    .vector_stems = "dmat dvec fvec hvec mat",
    .type_name = type_name,
    .declaration = declaration,
    .parameter = parameter,
    .signature = signature,
    .preamble = preamble,
};
