#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    builtin_spare_corner(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE | builtin_exact_axes(request);
    instance->z_min = -1;
    instance->z_max = 0;
    /* At the rim, half a cell's diagonal inwards lifts z the most. */
    instance->max_error_deg = builtin_claim(acos(1 - builtin_step(request, instance) * M_SQRT1_2));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "naive",
    .description = "x and y; z is rebuilt, and always faces the camera",
    STANDARD_FORMS,
    .facing = -1,
    .open = open_codec,
};

NPK_PLUGIN(naive, &scheme);
