#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH | NPK_CLAIM_FILTERABLE |
                       builtin_exact_axes(request);
    instance->z_min = 0;
    instance->z_max = 1;
    /* Cells are largest at the centre of a face. They are rectangles there, so `precise` cannot
     * do better. */
    instance->max_error_deg = builtin_claim(sqrt(1.5) * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "hemioct",
    .description = "half an octahedron, turned to fill the square; half the sphere",
    STANDARD_FORMS,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(hemioct, &scheme);
