#include "formula.h"

#include <kit/scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const double scale = request->options[0];
    builtin_open(request, instance);
    instance->state = (void *)request->options;
    instance->claims = NPK_CLAIM_SAME_BITS;
    if (request->storage == NPK_STORAGE_HALF) {
        /* Halves are off by 2^-11 of themselves at most, which matters most at the equator. */
        instance->claims |= NPK_CLAIM_FILTERABLE_FRONT;
        instance->max_error_deg = builtin_claim(0x1p-11);
        return NULL;
    }
    instance->claims |= NPK_CLAIM_FILTERABLE | (scale == 1 ? builtin_exact_axes(request) : 0);
    instance->z_min = (float)((1 - scale * scale) / (1 + scale * scale));
    instance->z_max = 1;
    /* At the centre, an angle is twice the distance on the plane. */
    instance->max_error_deg = builtin_claim(scale * builtin_step(request, instance) * M_SQRT2);
    return NULL;
}

static const npk_option scale_option = {
    .size = sizeof scale_option,
    .type = NPK_OPTION_REAL,
    .name = "scale",
    .help = "widens the domain; tan(45 + a/2) covers a half-diagonal field of view of a degrees",
    .default_value = 1,
    .minimum = 0.1,
    .maximum = 100,
};

static const npk_option *const options[] = {&scale_option, NULL};

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "stereographic",
    .description =
        "projection from -z onto a plane; half the sphere, unless scaled or in half floats",
    STANDARD_FORMS,
    .facing = +1,
    .options = options,
    .open = open_codec,
};

NPK_PLUGIN(stereographic, &scheme);
