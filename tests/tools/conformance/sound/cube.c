/* A cube map: a face, and a texel whose two sides may differ in width. */
#include "sound.h"

enum { FACE_BITS = 3 };

typedef struct {
    uint32_t u_bits, v_bits;
} cube;

static void encode(const void *state, size_t count, const float *x, const float *y, const float *z,
                   float *u, float *v, float *w) {
    (void)state;
    for (size_t i = 0; i < count; i++) {
        const float normal[3] = {x[i], y[i], z[i]};
        int axis = fabsf(y[i]) > fabsf(x[i]) ? 1 : 0;
        axis = fabsf(z[i]) > fabsf(normal[axis]) ? 2 : axis;
        u[i] = normal[(axis + 1) % 3] / fabsf(normal[axis]);
        v[i] = normal[(axis + 2) % 3] / fabsf(normal[axis]);
        w[i] = (float)(2 * axis + (normal[axis] < 0));
    }
}

static void decode(const void *state, size_t count, const float *u, const float *v, const float *w,
                   float *x, float *y, float *z) {
    (void)state;
    for (size_t i = 0; i < count; i++) {
        int face = (int)clamp(w[i], 0, 5);
        int axis = face / 2;
        double point[3] = {0};
        point[axis] = face % 2 ? -1 : 1;
        point[(axis + 1) % 3] = u[i];
        point[(axis + 2) % 3] = v[i];
        store_unit(point[0], point[1], point[2], &x[i], &y[i], &z[i]);
    }
}

static uint32_t texel_of(float component, uint32_t bits) {
    double texels = 1u << bits;
    return (uint32_t)clamp((component + 1.0) * 0.5 * texels, 0, texels - 1);
}

static float centre_of(uint32_t code, uint32_t bits) {
    uint32_t texels = 1u << bits;
    return (float)((2.0 * (code & (texels - 1)) + 1) / texels - 1);
}

static void quantize(const void *state, size_t count, const float *x, const float *y,
                     const float *z, const float *u, const float *v, const float *w,
                     uint32_t *codes) {
    const cube *self = state;
    (void)x, (void)y, (void)z;
    for (size_t i = 0; i < count; i++)
        codes[i] = texel_of(u[i], self->u_bits) | texel_of(v[i], self->v_bits) << self->u_bits |
                   (uint32_t)clamp(w[i], 0, 5) << (self->u_bits + self->v_bits);
}

static void dequantize(const void *state, size_t count, const uint32_t *codes, float *u, float *v,
                       float *w) {
    const cube *self = state;
    for (size_t i = 0; i < count; i++) {
        u[i] = centre_of(codes[i], self->u_bits);
        v[i] = centre_of(codes[i] >> self->u_bits, self->v_bits);
        w[i] = (float)(codes[i] >> (self->u_bits + self->v_bits));
    }
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};
    if (request->precise)
        return NO_PRECISE;
    cube *self = malloc(sizeof *self);
    if (!self)
        return NPK_OUT_OF_MEMORY;
    self->v_bits = (request->bits - FACE_BITS) / 2;
    self->u_bits = request->bits - FACE_BITS - self->v_bits;

    instance->state = self;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->quantizer = &quantizer;
    instance->components = 3;
    instance->field_count = 3;
    instance->fields[0] = (npk_field){0, (uint8_t)self->u_bits, NPK_FIELD_UINT};
    instance->fields[1] = (npk_field){(uint8_t)self->u_bits, (uint8_t)self->v_bits, NPK_FIELD_UINT};
    instance->fields[2] =
        (npk_field){(uint8_t)(request->bits - FACE_BITS), FACE_BITS, NPK_FIELD_UINT};
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH;
    /* Half a texel's diagonal, at the middle of a face. */
    instance->max_error_deg =
        claim_degrees(hypot(1.0 / (1u << self->u_bits), 1.0 / (1u << self->v_bits)));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "cube",
    .description = "the centres of a cube map's texels",
    .widths = NPK_WIDTH(33) - NPK_WIDTH(8),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(cube, &scheme);
