#include "formula.h"

#include <kit/engine-scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const engine_format format = {
        .top = (1u << request->bits / 2) - 1,
        .width = request->bits / 2,
        .type = NPK_FIELD_UNORM,
        .slip = 0.5,
        .claims = NPK_CLAIM_FILTERABLE_FRONT,
    };
    return engine_open(request, instance, format);
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "cesium",
    .description = "CesiumJS's oct-encoded normals, as in quantized-mesh and 3D Tiles",
    .widths = NPK_WIDTH(16) | NPK_WIDTH(32),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(cesium, &scheme);
