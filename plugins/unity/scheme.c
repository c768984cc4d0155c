#include "formula.h"

#include <kit/engine-scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const engine_format format = {
        .top = 4095,
        .width = 12,
        /* The extra half in 4095.5 gives some of the truncation back: a twelfth at the centre of
         * the lowest face. */
        .slip = 0.92,
        .flaws = NPK_FLAW_TRUNCATES,
    };
    const char *refusal = engine_open(request, instance, format);
    static const npk_field fields[] = {{0, 8, NPK_FIELD_UINT},
                                       {8, 8, NPK_FIELD_UINT},
                                       {16, 4, NPK_FIELD_UINT},
                                       {20, 4, NPK_FIELD_UINT}};
    instance->field_count = 4;
    memcpy(instance->fields, fields, sizeof fields);
    return refusal;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "unity",
    .description = "Unity's G-buffer normals: 12+12 bits in an RGB8 texel",
    .widths = NPK_WIDTH(24),
    .default_bits = 24,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(unity, &scheme);
