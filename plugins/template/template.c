/* A normpack codec. It starts as the octahedral map: put your own formula in encode and decode.
 * The core deals with strides, bad input and bits; <normpack/plugin.h> has the whole contract. */
#include <math.h>

#include <normpack/plugin.h>

#include "extensions.h"

/* Unlike fminf, this vectorizes. */
static float smaller(float a, float b) { return a < b ? a : b; }

/* Unit normals to two finite components in [-1, 1]. */
static void encode(const void *state, size_t count, const float *NPK_RESTRICT x,
                   const float *NPK_RESTRICT y, const float *NPK_RESTRICT z, float *NPK_RESTRICT u,
                   float *NPK_RESTRICT v, float *NPK_RESTRICT w) {
    (void)state, (void)w;
    for (size_t i = 0; i < count; i++) {
        float shrink = 1 / (fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]));
        float a = fabsf(x[i]) * shrink, b = fabsf(y[i]) * shrink;
        u[i] = copysignf(z[i] < 0 ? 1 - b : a, x[i]);
        v[i] = copysignf(z[i] < 0 ? 1 - a : b, y[i]);
    }
}

/* Any finite components, even huge ones, to unit normals. */
static void decode(const void *state, size_t count, const float *NPK_RESTRICT u,
                   const float *NPK_RESTRICT v, const float *NPK_RESTRICT w, float *NPK_RESTRICT x,
                   float *NPK_RESTRICT y, float *NPK_RESTRICT z) {
    (void)state, (void)w;
    for (size_t i = 0; i < count; i++) {
        float a = smaller(fabsf(u[i]), 1), b = smaller(fabsf(v[i]), 1);
        float across = smaller(a, 1 - b), up = smaller(b, 1 - a), height = 1 - a - b;
        float shrink = 1 / sqrtf(across * across + up * up + height * height);
        x[i] = copysignf(across, u[i]) * shrink;
        y[i] = copysignf(up, v[i]) * shrink;
        z[i] = height * shrink;
    }
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    (void)request;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->extension = find_extension;
    instance->max_error_deg = 0; /* unclaimed: `make check` prints the measured one */
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "template",
    .description = "the octahedral map, in plain C",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .storages = NPK_STORAGE_ALL,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(template_id, &scheme);
