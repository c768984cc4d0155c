/* What makes block functions of a built-in plugin's formula.h, which is compiled once for each
 * instruction set. It defines its formula on vectors,
 *
 *     SIMD_INLINE v3 encode(const void *state, v3 normal);       components in x, y (and z)
 *     SIMD_INLINE v3 decode(const void *state, v3 components);
 *
 * and, if it has its own quantizer,
 *
 *     SIMD_INLINE vu quantize(const void *state, v3 normal, v3 components);
 *     SIMD_INLINE v3 dequantize(const void *state, vu code);
 *
 * then names itself in a BUILTIN_BLOCKS macro. scheme.c includes it, and is the scalar build. */
#ifndef NORMPACK_KIT_BLOCKS_H
#define NORMPACK_KIT_BLOCKS_H

#include <kit/simd/simd.h>
#include <normpack/kernels.h>

typedef struct {
    uint32_t isa, components;
    npk_encoder encoder;
    npk_decoder decoder;
    npk_quantizer quantizer;
    void (*choose_kernels)(const npk_request *request, npk_kernels *kernels);
} builtin_functions;

/* In place of the first parameter, where a formula has no use for it. */
#define NO_STATE __attribute__((unused)) const void *state

SIMD_INLINE v3 two(vf u, vf v) { return (v3){u, v, vf_splat(0)}; }

SIMD_INLINE v3 load_components(int components, const float *u, const float *v, const float *w,
                               size_t i) {
    return components == 3 ? v3_load(u, v, w, i) : two(vf_load(u + i), vf_load(v + i));
}

SIMD_INLINE void store_components(int components, float *u, float *v, float *w, size_t i, v3 p) {
    vf_store(u + i, p.x);
    vf_store(v + i, p.y);
    if (components == 3)
        vf_store(w + i, p.z);
}

#define BUILTIN_IN const float *restrict
#define BUILTIN_OUT float *restrict

#define BUILTIN_MAP_LOOPS(components)                                                              \
    static void encode_block(const void *restrict state, size_t count, BUILTIN_IN x, BUILTIN_IN y, \
                             BUILTIN_IN z, BUILTIN_OUT u, BUILTIN_OUT v, BUILTIN_OUT w) {          \
        for (size_t i = 0; i < count; i += LANES)                                                  \
            store_components(components, u, v, w, i, encode(state, v3_load(x, y, z, i)));          \
    }                                                                                              \
    static void decode_block(const void *restrict state, size_t count, BUILTIN_IN u, BUILTIN_IN v, \
                             BUILTIN_IN w, BUILTIN_OUT x, BUILTIN_OUT y, BUILTIN_OUT z) {          \
        for (size_t i = 0; i < count; i += LANES)                                                  \
            v3_store(x, y, z, i, decode(state, load_components(components, u, v, w, i)));          \
    }

#define BUILTIN_QUANTIZE_LOOP(components)                                                          \
    static void quantize_block(const void *restrict state, size_t count, BUILTIN_IN x,             \
                               BUILTIN_IN y, BUILTIN_IN z, BUILTIN_IN u, BUILTIN_IN v,             \
                               BUILTIN_IN w, uint32_t *restrict codes) {                           \
        for (size_t i = 0; i < count; i += LANES)                                                  \
            vu_store(codes + i, quantize(state, v3_load(x, y, z, i),                               \
                                         load_components(components, u, v, w, i)));                \
    }

#define BUILTIN_DEQUANTIZE_LOOP(components)                                                        \
    static void dequantize_block(const void *restrict state, size_t count,                         \
                                 const uint32_t *restrict codes, BUILTIN_OUT u, BUILTIN_OUT v,     \
                                 BUILTIN_OUT w) {                                                  \
        for (size_t i = 0; i < count; i += LANES)                                                  \
            store_components(components, u, v, w, i, dequantize(state, vu_load(codes + i)));       \
    }

#define BUILTIN_DECLARE(name, isa) extern const builtin_functions name##_##isa;
#define BUILTIN_ADDRESS(name, isa) &name##_##isa,

/* Exports this instruction set's functions. The last three may be NULL. */
#define BUILTIN_EXPORT(name, components, quantize_function, dequantize_function, choose_kernels)   \
    SIMD_VARIANTS(BUILTIN_DECLARE, npki_##name)                                                    \
    SIMD_INLINE const builtin_functions *builtin_functions_for(uint32_t isas) {                    \
        static const builtin_functions *const all[] = {SIMD_VARIANTS(BUILTIN_ADDRESS, npki_##name) \
                                                           NULL};                                  \
        const builtin_functions *const *best = all;                                                \
        while (best[1] && !((*best)->isa & isas))                                                  \
            best++;                                                                                \
        return *best;                                                                              \
    }                                                                                              \
    const builtin_functions SIMD_NAME(npki_##name) = {                                             \
        SIMD_ISA,                                                                                  \
        components,                                                                                \
        {sizeof(npk_encoder), encode_block},                                                       \
        {sizeof(npk_decoder), decode_block},                                                       \
        {sizeof(npk_quantizer), quantize_function, dequantize_function},                           \
        choose_kernels}

#define BUILTIN_BLOCKS(name, components)                                                           \
    BUILTIN_MAP_LOOPS(components)                                                                  \
    BUILTIN_EXPORT(name, components, NULL, NULL, NULL)

#define BUILTIN_BLOCKS_WITH_QUANTIZER(name, components)                                            \
    BUILTIN_MAP_LOOPS(components)                                                                  \
    BUILTIN_QUANTIZE_LOOP(components)                                                              \
    BUILTIN_DEQUANTIZE_LOOP(components)                                                            \
    BUILTIN_EXPORT(name, components, quantize_block, dequantize_block, NULL)

#endif
