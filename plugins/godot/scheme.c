#include "formula.h"

#include <kit/engine-scheme.h>

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const engine_format format = {
        .top = 65535,
        .width = 16,
        .type = NPK_FIELD_UNORM,
        .slip = 1,
        .claims = NPK_CLAIM_FILTERABLE_FRONT,
        /* A decoded normal lands on its level give or take a rounding, and below is a whole step.
         */
        .flaws = NPK_FLAW_TRUNCATES | NPK_FLAW_DRIFTS,
    };
    return engine_open(request, instance, format);
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "godot",
    .description = "Godot 4's vertex normals",
    .widths = NPK_WIDTH(32),
    .default_bits = 32,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(godot, &scheme);
