#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    builtin_spare_corner(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE_FRONT;
    /* The worst is next to +z, which is spread around the rim. */
    instance->max_error_deg =
        builtin_claim(2 * acos(1 - builtin_step(request, instance) * M_SQRT1_2));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "cryengine3",
    .description = "the spheremap: an equal-area disc centred on -z",
    STANDARD_FORMS,
    .facing = -1,
    .open = open_codec,
};

NPK_PLUGIN(cryengine3, &scheme);
