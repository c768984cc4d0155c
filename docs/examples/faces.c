/* A cube map with its own quantizer: a 3-bit face index above two coordinates, of which the first
 * has one bit more than the second. The components are the two coordinates and the face. */
#include <math.h>

#include <normpack/plugin.h>

static void encode(const void *state, size_t count, const float *NPK_RESTRICT x,
                   const float *NPK_RESTRICT y, const float *NPK_RESTRICT z, float *NPK_RESTRICT u,
                   float *NPK_RESTRICT v, float *NPK_RESTRICT w) {
    (void)state;
    for (size_t i = 0; i < count; i++) {
        const float n[3] = {x[i], y[i], z[i]};
        int axis = fabsf(n[1]) > fabsf(n[0]) ? 1 : 0;
        axis = fabsf(n[2]) > fabsf(n[axis]) ? 2 : axis;
        u[i] = n[(axis + 1) % 3] / fabsf(n[axis]);
        v[i] = n[(axis + 2) % 3] / fabsf(n[axis]);
        w[i] = (float)(2 * axis + (n[axis] < 0));
    }
}

static float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static void decode(const void *state, size_t count, const float *NPK_RESTRICT u,
                   const float *NPK_RESTRICT v, const float *NPK_RESTRICT w, float *NPK_RESTRICT x,
                   float *NPK_RESTRICT y, float *NPK_RESTRICT z) {
    (void)state;
    for (size_t i = 0; i < count; i++) {
        /* Faces 6 and 7 are never written, but files may hold them. */
        int face = (int)clamp(w[i], 0, 5);
        int axis = face / 2;
        float a = clamp(u[i], -1, 1);
        float b = clamp(v[i], -1, 1);
        float scale = 1 / sqrtf(a * a + b * b + 1);
        float n[3] = {0};
        n[axis] = face % 2 ? -scale : scale;
        n[(axis + 1) % 3] = a * scale;
        n[(axis + 2) % 3] = b * scale;
        x[i] = n[0];
        y[i] = n[1];
        z[i] = n[2];
    }
}

/* Codes stand for the centres of cells, so that none lies on an edge that two faces share. */
static uint32_t to_cell(float value, uint32_t bits) {
    float cells = (float)(1U << bits);
    return (uint32_t)clamp((value + 1) * 0.5F * cells, 0, cells - 1);
}

static float from_cell(uint32_t code, uint32_t bits) {
    uint32_t cells = 1U << bits;
    return (float)(2 * (code & (cells - 1)) + 1) / (float)cells - 1;
}

static void quantize(const void *state, size_t count, const float *NPK_RESTRICT x,
                     const float *NPK_RESTRICT y, const float *NPK_RESTRICT z,
                     const float *NPK_RESTRICT u, const float *NPK_RESTRICT v,
                     const float *NPK_RESTRICT w, uint32_t *NPK_RESTRICT codes) {
    const npk_field *fields = state;
    (void)x, (void)y, (void)z;
    for (size_t i = 0; i < count; i++) {
        codes[i] = to_cell(u[i], fields[0].width) |
                   to_cell(v[i], fields[1].width) << fields[1].shift |
                   (uint32_t)w[i] << fields[2].shift;
    }
}

static void dequantize(const void *state, size_t count, const uint32_t *NPK_RESTRICT codes,
                       float *NPK_RESTRICT u, float *NPK_RESTRICT v, float *NPK_RESTRICT w) {
    const npk_field *fields = state;
    for (size_t i = 0; i < count; i++) {
        u[i] = from_cell(codes[i], fields[0].width);
        v[i] = from_cell(codes[i] >> fields[1].shift, fields[1].width);
        w[i] = (float)(codes[i] >> fields[2].shift);
    }
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};
    static const npk_field layouts[][3] = {
        {{0, 7, NPK_FIELD_UINT}, {7, 6, NPK_FIELD_UINT}, {13, 3, NPK_FIELD_UINT}},
        {{0, 11, NPK_FIELD_UINT}, {11, 10, NPK_FIELD_UINT}, {21, 3, NPK_FIELD_UINT}},
        {{0, 15, NPK_FIELD_UINT}, {15, 14, NPK_FIELD_UINT}, {29, 3, NPK_FIELD_UINT}},
    };
    if (request->precise) {
        return "it has no search for the nearest code; leave precise off";
    }
    const npk_field *fields = layouts[request->bits / 8 - 2];
    instance->state = (void *)fields;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->quantizer = &quantizer;
    instance->components = 3;
    instance->field_count = 3;
    for (int i = 0; i < 3; i++) {
        instance->fields[i] = fields[i];
    }
    /* Half the diagonal of a cell at the centre of a face, and a margin for float rounding. */
    instance->max_error_deg = 57.2958 * sqrt(5) / (1U << fields[0].width) + 2e-5;
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "faces",
    .description = "a cube map: a face index and two coordinates of unequal width",
    .widths = NPK_WIDTH(16) | NPK_WIDTH(24) | NPK_WIDTH(32),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(faces, &scheme);
