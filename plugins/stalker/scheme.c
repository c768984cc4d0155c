#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    builtin_spare_corner(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE_FRONT;
    if (request->storage == NPK_STORAGE_HALF) /* the others have no value at one half */
        instance->claims |= NPK_CLAIM_EXACT_AXES;
    /* The worst is at the rim, where the bias has doubled the cell. */
    instance->max_error_deg = builtin_claim(acos(1 - builtin_step(request, instance) * M_SQRT2));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "stalker",
    .description = "biased x and y, with the sign of z on x",
    STANDARD_FORMS,
    .facing = -1,
    .open = open_codec,
};

NPK_PLUGIN(stalker, &scheme);
