/* GLSL, which has all that the source can say. */
#include "print.h"

static const char *type_name(printer *p, data_type type) { return npks_type_name(p->u, type); }

static bool declaration(printer *p, const symbol *named, const node *value) {
    PUT(p, "%s", named->value ? "const " : "");
    npks_print_typed(p, named);
    if (value) {
        PUT(p, " = ");
        npks_print(p, value, LEVEL_ASSIGN);
    }
    return true;
}

static void preamble(printer *p) {
    npks_add(&p->u->text, "precision highp float;\nprecision highp int;\n\n");
}

const language npks_glsl = {
    .lacks = LACKS_CONTINUE_IN_SWITCH,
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
    .parameter = npks_print_inout_parameter,
    .signature = npks_print_typed_signature,
    .preamble = preamble,
};
