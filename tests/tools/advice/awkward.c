/* A stranger's plugin with markup in its description, which can be told to crash as it encodes. It
 * keeps x and y, and so covers z >= 0. */
#include <math.h>
#include <stdlib.h>

#include <normpack/plugin.h>

static void encode(const void *state, size_t count, const float *x, const float *y, const float *z,
                   float *u, float *v, float *w) {
    (void)z, (void)w;
    if (*(const double *)state != 0)
        abort();
    for (size_t i = 0; i < count; i++)
        u[i] = x[i], v[i] = y[i];
}

static void decode(const void *state, size_t count, const float *u, const float *v, const float *w,
                   float *x, float *y, float *z) {
    (void)state, (void)w;
    for (size_t i = 0; i < count; i++) {
        const float length = fmaxf(1, hypotf(u[i], v[i]));
        x[i] = u[i] / length, y[i] = v[i] / length;
        z[i] = sqrtf(fmaxf(0, 1 - x[i] * x[i] - y[i] * y[i]));
    }
}

static const char *open_awkward(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->state = (void *)request->options;
    instance->z_max = 1;
    return NULL;
}

static const npk_option crash = {
    .size = sizeof crash, .type = NPK_OPTION_BOOL, .name = "crash", .help = "abort in encode"};
static const npk_option *const options[] = {&crash, NULL};

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "awkward",
    .description = "</script><!--<script><img src=x onerror=alert(1)> \"&amp;' {{report}} é",
    .widths = NPK_WIDTH(16),
    .default_bits = 16,
    .storages = NPK_STORAGE_SNORM,
    .facing = +1,
    .options = options,
    .open = open_awkward,
};

NPK_PLUGIN(awkward, &scheme);
