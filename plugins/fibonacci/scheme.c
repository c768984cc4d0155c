#include "formula.h"

#include <stdlib.h>

#include <kit/scheme.h>

/* Packing always finds the nearest point, so `precise` changes nothing. */
static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const double count = ldexp(1, (int)request->bits);
    spiral *s = malloc(sizeof *s);
    if (!s)
        return NPK_OUT_OF_MEMORY;
    s->last = (uint32_t)(count - 1);
    s->south_phase = phase_of(s->last) ^ SIGN_BIT;
    s->depth_step = (float)(2 / (count - 1 + 2 * OFFSET));
    s->density = (float)(sqrt(5) * M_PI * count);

    builtin_open(request, instance);
    instance->state = s;
    instance->field_count = 1;
    instance->fields[0] = (npk_field){0, (uint8_t)request->bits, NPK_FIELD_UINT};
    instance->claims = NPK_CLAIM_SAME_BITS;
    /* The widest hole is next to a pole. Its radius is measured. */
    instance->max_error_deg = builtin_claim(2.6 / sqrt(count));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "fibonacci",
    .description = "the nearest point of a golden spiral",
    .widths = NPK_WIDTH(33) - NPK_WIDTH(8),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(fibonacci, &scheme);
