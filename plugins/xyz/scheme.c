#include "formula.h"

#include <kit/scheme.h>

#define MULTIPLES_OF_THREE UINT64_C(0x49249200) /* 9 to 30 */

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    builtin_spare_corner(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE | builtin_exact_axes(request);
    /* Half a cell's diagonal, at right angles to the normal. */
    instance->max_error_deg = builtin_claim(asin(builtin_step(request, instance) * sqrt(3) / 2));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "xyz",
    .description = "all three coordinates, renormalized when read",
    .widths = MULTIPLES_OF_THREE,
    .default_bits = 24,
    .storages = NPK_STORAGE_SNORM | NPK_STORAGE_UNORM,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(xyz, &scheme);
