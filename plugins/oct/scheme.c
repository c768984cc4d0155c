#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH | NPK_CLAIM_FILTERABLE_FRONT |
                       builtin_exact_axes(request);
    /* Cells are largest at the centre of a face: rhombi, of which rounding can reach a far corner
     * and `precise` only the circumcentre of a half. */
    const double reach = request->precise ? M_SQRT2 : 3 * M_SQRT1_2;
    instance->max_error_deg = builtin_claim(reach * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "oct",
    .description = "the sphere as an octahedron, unfolded into a square",
    STANDARD_FORMS,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(oct, &scheme);
