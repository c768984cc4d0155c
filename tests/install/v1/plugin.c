/* A plugin of ABI version 1, with every struct that it has. Never edit it: every later library must
 * load it. It knows the six axes, and its code is the axis's number plus the option `base`. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>

static void encode(const void *state, size_t count, const float *restrict x,
                   const float *restrict y, const float *restrict z, float *restrict u,
                   float *restrict v, float *restrict w) {
    (void)state;
    memcpy(u, x, count * sizeof *u);
    memcpy(v, y, count * sizeof *v);
    memcpy(w, z, count * sizeof *w);
}

static void decode(const void *state, size_t count, const float *restrict u,
                   const float *restrict v, const float *restrict w, float *restrict x,
                   float *restrict y, float *restrict z) {
    encode(state, count, u, v, w, x, y, z);
}

static void quantize(const void *state, size_t count, const float *restrict x,
                     const float *restrict y, const float *restrict z, const float *restrict u,
                     const float *restrict v, const float *restrict w, uint32_t *restrict codes) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t axis = fabsf(x[i]) > 0.6f ? 0 : fabsf(y[i]) > 0.6f ? 1 : 2;
        const float along = (const float[]){u[i], v[i], w[i]}[axis];
        codes[i] = *(const uint32_t *)state + 2 * axis + (along < 0);
    }
    (void)z;
}

static void dequantize(const void *state, size_t count, const uint32_t *restrict codes,
                       float *restrict u, float *restrict v, float *restrict w) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = (codes[i] - *(const uint32_t *)state) % 6;
        u[i] = v[i] = w[i] = 0;
        (float *[]){u, v, w}[number / 2][i] = number % 2 ? -1 : 1;
    }
}

static const char *prepare(const void *state, const npk_request *request, npk_shader_define *define,
                           void *context) {
    (void)request;
    define(context, "uint", "first", 0, state);
    return NULL;
}

static const void *extension(const void *state, const char *id) {
    static const npk_shader shader = {
        sizeof shader,
        "uint $to_code(vec3 n) { return $first + (n.z < 0.0 ? 5u : 4u); }\n"
        "vec3 $from_code(uint code) { return vec3(0.0, 0.0, code == $first + 5u ? -1.0 : 1.0); }\n",
        prepare};
    static const npk_golden_vector vectors[] = {{"version=1,base=10", {0, 0, 1}, 14, {0, 0, 1}},
                                                {0}};
    static const npk_golden golden = {sizeof golden, vectors, NULL};
    (void)state;
    if (strcmp(id, NPK_EXTENSION_SHADER) == 0)
        return &shader;
    return strcmp(id, NPK_EXTENSION_GOLDEN) == 0 ? &golden : NULL;
}

static const char *open_axes(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};
    if (request->precise)
        return "it has no precise search";
    uint32_t *base = malloc(sizeof *base);
    if (!base)
        return NPK_OUT_OF_MEMORY;
    *base = (uint32_t)request->options[0];
    instance->state = base;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->quantizer = &quantizer;
    instance->extension = extension;
    instance->components = 3;
    instance->field_count = 1;
    instance->fields[0] = (npk_field){0, 8, NPK_FIELD_UINT};
    instance->claims = NPK_CLAIM_EXACT_AXES;
    instance->z_min = -0.5f;
    instance->z_max = 1;
    instance->max_error_deg = 60;
    return NULL;
}

static const npk_option base_option = {
    sizeof base_option, NPK_OPTION_INT, "base", "the code of +x", 10, 0, 250, NULL};
static const npk_option *const options[] = {&base_option, NULL};

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "axes",
    .description = "the six axes",
    .widths = NPK_WIDTH(8),
    .default_bits = 8,
    .facing = +1,
    .options = options,
    .open = open_axes,
    .close = free,
};

NPK_PLUGIN(axes, &scheme);
