#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims =
        NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE_FRONT | builtin_exact_axes(request);
    /* Rounding does worst in the sheared cells where an axis meets the equator. For `precise` the
     * worst is measured, except that unorm has a hole at the pole. */
    const double precise_reach = request->storage == NPK_STORAGE_UNORM ? M_SQRT2 : 1.32;
    const double reach = request->precise ? precise_reach : hypot(2, M_PI_4);
    instance->max_error_deg = builtin_claim(reach * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "equalarea",
    .description = "the octahedral square, warped so that its cells have equal areas",
    STANDARD_FORMS,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(equalarea, &scheme);
