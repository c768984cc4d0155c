/* A cap around -z: an equal-area disc, each of its circles stretched to a square. */
#include "sound.h"

static double larger_magnitude(double a, double b) { return fabs(a) > fabs(b) ? fabs(a) : fabs(b); }

static void encode(const void *state, size_t count, const float *x, const float *y, const float *z,
                   float *u, float *v, float *w) {
    const double *height = state;
    (void)w;
    for (size_t i = 0; i < count; i++) {
        /* 1 + z cancels near -z, so get it from x and y there. */
        double rise = z[i] < 0 ? (square(x[i]) + square(y[i])) / (1.0 - z[i]) : 1.0 + z[i];
        double ring = sqrt(clamp(rise / *height, 0, 1));
        double larger = larger_magnitude(x[i], y[i]);
        u[i] = (float)(larger > 0 ? ring * x[i] / larger : ring);
        v[i] = (float)(larger > 0 ? ring * y[i] / larger : 0);
    }
}

static void decode(const void *state, size_t count, const float *u, const float *v, const float *w,
                   float *x, float *y, float *z) {
    const double *height = state;
    (void)w;
    for (size_t i = 0; i < count; i++) {
        double rise = *height * square(clamp(larger_magnitude(u[i], v[i]), 0, 1));
        double scale = rise > 0 ? sqrt(rise * (2 - rise) / (square(u[i]) + square(v[i]))) : 0;
        x[i] = (float)(u[i] * scale);
        y[i] = (float)(v[i] * scale);
        z[i] = (float)(rise - 1);
    }
}

/* The most that the standard quantizer moves a component. */
static double half_step(const npk_request *request) {
    double codes = 1u << request->bits / 2;
    if (request->storage == NPK_STORAGE_HALF)
        return 0x1p-12;
    return 1 / (request->storage == NPK_STORAGE_SNORM ? codes - 2 : codes - 1);
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    double *height = malloc(sizeof *height);
    if (!height)
        return NPK_OUT_OF_MEMORY;
    *height = request->options[0];

    instance->state = height;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->z_min = -1;
    instance->z_max = (float)(*height - 1);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE | NPK_CLAIM_FILTERABLE_FRONT;
    if (request->storage != NPK_STORAGE_UNORM)
        instance->claims |= NPK_CLAIM_EXACT_AXES;
    /* The map's greatest stretch, which a whole hemisphere reaches at its rim. */
    instance->max_error_deg = claim_degrees(2.34 * sqrt(*height) * half_step(request));
    return NULL;
}

static const npk_option height_option = {
    .size = sizeof height_option,
    .type = NPK_OPTION_REAL,
    .name = "height",
    .help = "how far along z the cap reaches; 1 is the whole hemisphere",
    .default_value = 1,
    .minimum = 0.1,
    .maximum = 1,
};

static const npk_option *const options[] = {&height_option, NULL};

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "hemisphere",
    .description = "a cap around -z, stretched to fill a square",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .storages = NPK_STORAGE_ALL,
    .facing = -1,
    .options = options,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(hemisphere, &scheme);
