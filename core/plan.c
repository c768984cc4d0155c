/* What the pipeline needs to know of an open codec, worked out once. */
#include <math.h>
#include <string.h>

#include "codec.h"
#include "contract.h"

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

npki_plan npki_make_plan(const npk_codec *codec) {
    const npk_instance *instance = &codec->instance;
    const npk_request *request = &codec->request;
    npki_plan plan = {
        .state = instance->state,
        .encoder = *instance->encoder,
        .decoder = *instance->decoder,
        .components = instance->components,
        .code_size = instance->code_size,
        .code_mask = npki_layout_mask(instance, request->bits),
        .mirror = request->facing == codec->scheme->facing ? 0 : bits_of(-0.0f),
        .facing = (float)codec->scheme->facing,
        .has_domain = instance->z_min != -1 || instance->z_max != 1,
        /* A normal that passes as unit may be a little beyond a pole. */
        .z_min = instance->z_min == -1 ? -INFINITY : instance->z_min,
        .z_max = instance->z_max == 1 ? INFINITY : instance->z_max,
    };
    if (instance->quantizer) {
        plan.quantizer = *instance->quantizer;
    } else {
        plan.storage = request->storage;
        plan.precise = request->precise;
        plan.width = request->bits / instance->components;
        plan.scale = (float)((1u << (plan.width - (plan.storage == NPK_STORAGE_SNORM))) - 1);
        plan.step = 1 / plan.scale;
    }
    plan.any_length = instance->claims & NPK_CLAIM_ANY_LENGTH && !plan.has_domain && !plan.precise;
    plan.least_length2 = bits_of(plan.any_length ? 0x1p-90f : 1 - 0x1p-20f);
    plan.length2_span = bits_of(plan.any_length ? 0x1p90f : 1 + 0x1p-20f) - plan.least_length2;
    return plan;
}
