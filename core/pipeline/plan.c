/* What the pipeline needs to know of an open codec, worked out once. */
#include <math.h>
#include <string.h>

#include <kit/layout.h>
#include <kit/quantizer.h>
#include <kit/runs.h>

#include "codec.h"

/* Into a zeroed struct: an older plugin's is shorter than ours, and a newer one's longer. */
#define TAKE(ours, theirs)                                                                         \
    memcpy(&(ours), theirs, (theirs)->size < sizeof(ours) ? (theirs)->size : sizeof(ours))

npki_plan npki_make_plan(const npk_codec *codec) {
    const npk_instance *instance = &codec->instance;
    const npk_request *request = &codec->request;
    npki_plan plan = {
        .state = instance->state,
        .components = instance->components,
        .code_size = instance->code_size,
        .code_mask = used_bits(instance, request->bits),
        .axis = codec->axis,
        .mirror = request->facing == codec->scheme->facing ? 0 : vf_bits(-0.0f),
        .facing = (float)codec->scheme->facing,
        .has_domain = has_domain(instance),
        /* A normal that passes as unit may be a little beyond a pole. */
        .z_min = instance->z_min == -1 ? -INFINITY : instance->z_min,
        .z_max = instance->z_max == 1 ? INFINITY : instance->z_max,
    };
    plan.turned = plan.axis != 2 || plan.mirror;
    TAKE(plan.encoder, instance->encoder);
    TAKE(plan.decoder, instance->decoder);
    if (instance->quantizer) {
        TAKE(plan.quantizer, instance->quantizer);
    } else {
        const grid g = standard_grid(request->storage, instance->components, request->bits);
        plan.storage = g.storage;
        plan.precise = request->precise;
        plan.width = g.width;
        plan.scale = g.scale;
        plan.step = g.step;
    }
    const guard_range range = guard_range_of(instance, request);
    plan.any_length = range.any_length;
    plan.least_length2 = range.least;
    plan.length2_span = range.span;
    plan.kernels = kernels_of(instance, request);
    plan.run = run_within(range);
    return plan;
}
