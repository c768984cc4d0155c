/* An octahedral map whose quantizer adds a dither hashed from the normal's own bits. */
#include <string.h>

#include "sound.h"

/* In steps. Under a half, so a decoded normal, which sits on a code, stays there when repacked. */
#define FULL_DITHER 0.45

typedef struct {
    uint32_t bits; /* of one component */
    int32_t largest;
    double dither;
} dithered;

static double fold(double own, double other) { return copysign(1 - fabs(other), own); }

static void encode(const void *state, size_t count, const float *x, const float *y, const float *z,
                   float *u, float *v, float *w) {
    (void)state, (void)w;
    for (size_t i = 0; i < count; i++) {
        double sum = (double)fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]);
        double a = x[i] / sum;
        double b = y[i] / sum;
        u[i] = (float)(z[i] < 0 ? fold(a, b) : a);
        v[i] = (float)(z[i] < 0 ? fold(b, a) : b);
    }
}

static void decode(const void *state, size_t count, const float *u, const float *v, const float *w,
                   float *x, float *y, float *z) {
    (void)state, (void)w;
    for (size_t i = 0; i < count; i++) {
        double a = clamp(u[i], -1, 1);
        double b = clamp(v[i], -1, 1);
        double c = 1 - fabs(a) - fabs(b);
        store_unit(c < 0 ? fold(a, b) : a, c < 0 ? fold(b, a) : b, c, &x[i], &y[i], &z[i]);
    }
}

static uint32_t absorb(uint32_t hash, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return scramble(hash ^ bits);
}

static uint32_t to_field(const dithered *self, float component, uint32_t hash) {
    double steps = clamp(component, -1, 1) * self->largest + self->dither * signed_fraction(hash);
    return (uint32_t)(int32_t)floor(steps + 0.5) & ((1u << self->bits) - 1);
}

static float from_field(const dithered *self, uint32_t code) {
    int32_t field = (int32_t)(code & ((1u << self->bits) - 1));
    int32_t steps = field > self->largest ? field - (1 << self->bits) : field;
    return (float)clamp((double)steps / self->largest, -1, 1);
}

static void quantize(const void *state, size_t count, const float *x, const float *y,
                     const float *z, const float *u, const float *v, const float *w,
                     uint32_t *codes) {
    const dithered *self = state;
    (void)w;
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = absorb(absorb(absorb(1, x[i]), y[i]), z[i]);
        codes[i] = to_field(self, u[i], hash) | to_field(self, v[i], scramble(hash)) << self->bits;
    }
}

static void dequantize(const void *state, size_t count, const uint32_t *codes, float *u, float *v,
                       float *w) {
    const dithered *self = state;
    (void)w;
    for (size_t i = 0; i < count; i++) {
        u[i] = from_field(self, codes[i]);
        v[i] = from_field(self, codes[i] >> self->bits);
    }
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};
    if (request->precise)
        return NO_PRECISE;
    dithered *self = malloc(sizeof *self);
    if (!self)
        return NPK_OUT_OF_MEMORY;
    self->bits = request->bits / 2;
    self->largest = (int32_t)((1u << self->bits) / 2) - 1;
    self->dither = FULL_DITHER * request->options[0];

    instance->state = self;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->quantizer = &quantizer;
    instance->field_count = 2;
    instance->fields[0] = (npk_field){0, (uint8_t)self->bits, NPK_FIELD_SNORM};
    instance->fields[1] = (npk_field){(uint8_t)self->bits, (uint8_t)self->bits, NPK_FIELD_SNORM};
    /* Not any length: a scaled normal has other bits, and so another dither. */
    instance->claims = NPK_CLAIM_EXACT_AXES | NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE_FRONT;
    /* A slip in both components turns the normal most at the middle of a face: sqrt(18) times. */
    instance->max_error_deg = claim_degrees(sqrt(18) * (0.5 + self->dither) / self->largest);
    return NULL;
}

static const npk_option strength = {
    .size = sizeof strength,
    .type = NPK_OPTION_REAL,
    .name = "strength",
    .help = "how much to dither, from none to nearly half a step either way",
    .default_value = 0.5,
    .minimum = 0,
    .maximum = 1,
};

static const npk_option *const options[] = {&strength, NULL};

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "dithered",
    .description = "an octahedral map, dithered",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .facing = +1,
    .options = options,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(dithered, &scheme);
