#include "formula.h"

#include <kit/engine-scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const uint32_t precision = request->bits / 2, lane_width = precision <= 8 ? 8 : 16;
    const engine_format format = {
        .top = (1u << precision) - 2,
        .width = lane_width,
        .type = precision == lane_width ? NPK_FIELD_SNORM : NPK_FIELD_INT,
        .slip = 0.5,
        .claims = NPK_CLAIM_EXACT_AXES | NPK_CLAIM_FILTERABLE_FRONT,
    };
    builtin_spare_code(instance, lane_width == 8 ? 0x8080 : 0x80008000);
    return engine_open(request, instance, format);
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "meshopt",
    .description = "meshoptimizer's octahedral filter, as in glTF's EXT_meshopt_compression",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(meshopt, &scheme);
