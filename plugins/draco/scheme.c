#include "formula.h"

#include <kit/engine-scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const engine_format format = {
        .top = (1u << request->bits / 2) - 2,
        .width = request->bits / 2,
        .type = NPK_FIELD_UINT,
        .slip = 0.5,
        .claims = NPK_CLAIM_EXACT_AXES,
    };
    builtin_spare_code(instance, UINT32_MAX >> (32 - request->bits)); /* each level is above top */
    return engine_open(request, instance, format);
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "draco",
    .description = "Draco's quantized octahedral coordinates, with the pole on x",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(draco, &scheme);
