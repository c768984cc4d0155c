#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH;
    if (request->storage == NPK_STORAGE_HALF) /* the others have no value at one half, for y */
        instance->claims |= NPK_CLAIM_EXACT_AXES;
    /* Half the diagonal of a cell on the equator. */
    instance->max_error_deg =
        builtin_claim(hypot(M_PI, M_PI_2) / 2 * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "spherical",
    .description = "longitude and latitude",
    STANDARD_FORMS,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(spherical, &scheme);
