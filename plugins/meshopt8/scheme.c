#include "formula.h"

#include <kit/engine-scheme.h>

/* Packing always searches, so `precise` changes nothing. */
static const char *open_codec(const npk_request *request, npk_instance *instance) {
    npk_request searching = *request;
    searching.precise = 1;
    const engine_format format = {
        .top = 254,
        .width = 8,
        .type = NPK_FIELD_SNORM,
        .claims = NPK_CLAIM_EXACT_AXES | NPK_CLAIM_FILTERABLE_FRONT,
    };
    const char *refusal = engine_open(&searching, instance, format);
    builtin_spare_code(instance, 0x8080);
    /* The widest hole among the decoded normals is measured. */
    instance->max_error_deg = 0.74;
    return refusal;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "meshopt8",
    .description = "meshopt's 8-bit codes, chosen through its decoder, which rounds to int8",
    .widths = NPK_WIDTH(16),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(meshopt8, &scheme);
