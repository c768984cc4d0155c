/* A sound octahedral codec in plain C, and macros that each define a codec with one fault. The
 * body after a macro runs once the sound function has, with the same arguments. */
#ifndef NORMPACK_TESTS_CONFORMANCE_FAULTY_SOUND_H
#define NORMPACK_TESTS_CONFORMANCE_FAULTY_SOUND_H

#include <math.h>

#include <normpack/plugin.h>

#define SPARE __attribute__((unused))
#define IN SPARE const float *restrict
#define OUT SPARE float *restrict
#define BLOCK SPARE const void *state, SPARE size_t count
#define ENCODE_PARAMETERS BLOCK, IN x, IN y, IN z, OUT u, OUT v, OUT w
#define DECODE_PARAMETERS BLOCK, IN u, IN v, IN w, OUT x, OUT y, OUT z
#define QUANTIZE_PARAMETERS BLOCK, IN x, IN y, IN z, IN u, IN v, IN w, uint32_t *restrict codes
#define DEQUANTIZE_PARAMETERS BLOCK, const uint32_t *restrict codes, OUT u, OUT v, OUT w
#define EACH_ITEM for (size_t i = 0; i < count; i++)

static inline void sound_encode(ENCODE_PARAMETERS) {
    EACH_ITEM {
        const float norm = fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]);
        const float a = fabsf(x[i]) / norm, b = fabsf(y[i]) / norm;
        u[i] = copysignf(z[i] < 0 ? 1 - b : a, x[i]);
        v[i] = copysignf(z[i] < 0 ? 1 - a : b, y[i]);
    }
}

static inline float least(float a, float b) { return a < b ? a : b; }

static inline void sound_decode(DECODE_PARAMETERS) {
    EACH_ITEM {
        const float a = least(fabsf(u[i]), 1), b = least(fabsf(v[i]), 1), height = 1 - a - b;
        const float across = least(a, 1 - b), up = least(b, 1 - a);
        const float length = sqrtf(across * across + up * up + height * height);
        x[i] = copysignf(across, u[i]) / length;
        y[i] = copysignf(up, v[i]) / length;
        z[i] = height / length;
    }
}

/* For 16 bits only. */
static inline uint32_t two_bytes(float low, float high) {
    return (uint8_t)(int8_t)low | (uint32_t)(uint8_t)(int8_t)high << 8;
}

static inline void sound_quantize(QUANTIZE_PARAMETERS) {
    EACH_ITEM codes[i] = two_bytes(rintf(u[i] * 127), rintf(v[i] * 127));
}

static inline void sound_dequantize(DEQUANTIZE_PARAMETERS) {
    EACH_ITEM {
        u[i] = (float)(int8_t)codes[i] / 127;
        v[i] = (float)(int8_t)(codes[i] >> 8) / 127;
    }
}

static inline const char *sound_open(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, sound_encode};
    static const npk_decoder decoder = {sizeof decoder, sound_decode};
    instance->state = (void *)request;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    const int levels = 1 << (request->storage == NPK_STORAGE_HALF ? 12 : request->bits / 2);
    instance->max_error_deg = 250.0 / (levels - 2);
    return NULL;
}

static inline void use_quantizer(npk_instance *instance, const npk_quantizer *quantizer) {
    instance->quantizer = quantizer;
    instance->field_count = 2;
    instance->fields[0] = (npk_field){0, 8, NPK_FIELD_SNORM};
    instance->fields[1] = (npk_field){8, 8, NPK_FIELD_SNORM};
}

/* Later initializers may set any member not set here. */
#define SOUND_SCHEME(id, open_function, ...)                                                       \
    static const npk_scheme id = {.size = sizeof(npk_scheme),                                      \
                                  .version = 1,                                                    \
                                  .name = #id,                                                     \
                                  .description = "a <b>test</b> & its \"fault\"",                  \
                                  .default_bits = 16,                                              \
                                  .facing = 1,                                                     \
                                  .open = open_function,                                           \
                                  __VA_ARGS__}
#define PLAIN_FORM .widths = NPK_WIDTH(16), .storages = NPK_STORAGE_SNORM

/* The body returns a refusal, or NULL. */
#define FAULTY_SCHEME(id, ...)                                                                     \
    static const char *id##_fault(const npk_request *request, npk_instance *instance);             \
    static const char *id##_open(const npk_request *request, npk_instance *instance) {             \
        sound_open(request, instance);                                                             \
        return id##_fault(request, instance);                                                      \
    }                                                                                              \
    SOUND_SCHEME(id, id##_open, __VA_ARGS__);                                                      \
    static const char *id##_fault(SPARE const npk_request *request, SPARE npk_instance *instance)

#define FAULTY_OPEN(id) FAULTY_SCHEME(id, PLAIN_FORM)

#define SPOILED(id, function, PARAMETERS, ...)                                                     \
    static void id##_spoil(PARAMETERS);                                                            \
    static void id##_block(PARAMETERS) {                                                           \
        sound_##function(state, count, __VA_ARGS__);                                               \
        id##_spoil(state, count, __VA_ARGS__);                                                     \
    }

#define FAULTY_ENCODE(id)                                                                          \
    SPOILED(id, encode, ENCODE_PARAMETERS, x, y, z, u, v, w)                                       \
    FAULTY_OPEN(id) {                                                                              \
        static const npk_encoder encoder = {sizeof encoder, id##_block};                           \
        instance->encoder = &encoder;                                                              \
        return NULL;                                                                               \
    }                                                                                              \
    static void id##_spoil(ENCODE_PARAMETERS)

#define FAULTY_DECODE(id)                                                                          \
    SPOILED(id, decode, DECODE_PARAMETERS, u, v, w, x, y, z)                                       \
    FAULTY_OPEN(id) {                                                                              \
        static const npk_decoder decoder = {sizeof decoder, id##_block};                           \
        instance->decoder = &decoder;                                                              \
        return NULL;                                                                               \
    }                                                                                              \
    static void id##_spoil(DECODE_PARAMETERS)

#define WITH_QUANTIZER(id, declared_flaws, quantize, dequantize)                                   \
    FAULTY_OPEN(id) {                                                                              \
        static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};           \
        use_quantizer(instance, &quantizer);                                                       \
        instance->max_error_deg = 0;                                                               \
        instance->flaws = declared_flaws;                                                          \
        return request->precise ? "it only rounds" : NULL;                                         \
    }

#define FAULTY_QUANTIZE(id)                                                                        \
    SPOILED(id, quantize, QUANTIZE_PARAMETERS, x, y, z, u, v, w, codes)                            \
    WITH_QUANTIZER(id, 0, id##_block, sound_dequantize)                                            \
    static void id##_spoil(QUANTIZE_PARAMETERS)

#endif
