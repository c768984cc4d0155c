/* Opening a built-in codec. Include it after formula.h. */
#ifndef NORMPACK_KIT_SCHEME_H
#define NORMPACK_KIT_SCHEME_H

#include <math.h>
#include <string.h>

#include "shader.h"

/* The build names the plugin's golden.inc, once it has one. */
#ifdef BUILTIN_GOLDEN
#include BUILTIN_GOLDEN
#endif

static void builtin_choose(NO_STATE, const npk_request *request, npk_kernels *kernels) {
    const builtin_functions *functions = builtin_functions_for(request->isas);
    if (functions->choose_kernels)
        functions->choose_kernels(request, kernels);
}

static const void *builtin_extension(NO_STATE, const char *id) {
    static const npk_kernel_chooser chooser = {sizeof chooser, builtin_choose};
    if (SPECIALIZES && strcmp(id, NPK_EXTENSION_KERNELS) == 0)
        return &chooser;
#ifdef BUILTIN_GOLDEN
    if (strcmp(id, NPK_EXTENSION_GOLDEN) == 0)
        return &golden;
#endif
    return strcmp(id, NPK_EXTENSION_SHADER) == 0 ? builtin_shader() : NULL;
}

/* All that the standard quantizer offers for two components. */
#define STANDARD_FORMS .widths = NPK_WIDTHS_EVEN, .default_bits = 16, .storages = NPK_STORAGE_ALL

/* Sets the vtables of the best instruction set allowed. */
static void builtin_open(const npk_request *request, npk_instance *instance) {
    const builtin_functions *functions = builtin_functions_for(request->isas);
    instance->isa = functions->isa;
    instance->extension = builtin_extension;
    instance->components = functions->components;
    instance->encoder = &functions->encoder;
    instance->decoder = &functions->decoder;
    if (functions->quantizer.quantize)
        instance->quantizer = &functions->quantizer;
}

/* The standard quantizer's widest gap between two values in [-1, 1]. */
static inline double builtin_step(const npk_request *request, const npk_instance *instance) {
    const uint32_t levels = 1u << request->bits / instance->components;
    if (request->storage == NPK_STORAGE_HALF)
        return 0x1p-11;
    return 2.0 / (request->storage == NPK_STORAGE_SNORM ? levels - 2 : levels - 1);
}

/* A claim from a largest error in exact arithmetic, with room for float32's rounding. */
static inline double builtin_claim(double radians) {
    return fmin((radians * 1.01 + 5e-7) * (180 / M_PI), 180);
}

static inline void builtin_spare_code(npk_instance *instance, uint32_t code) {
    if (NPK_HAS(npk_instance, instance, spare_code)) {
        instance->has_spare_code = 1;
        instance->spare_code = code;
    }
}

/* For a formula that never comes near -1 in all its components at once. In unorm that is code 0,
 * which is what a cleared target holds. */
static inline void builtin_spare_corner(const npk_request *request, npk_instance *instance) {
    if (request->storage == NPK_STORAGE_UNORM)
        builtin_spare_code(instance, 0);
}

/* 0 is a value of snorm and half, but lies between two of unorm. */
static inline uint32_t builtin_exact_axes(const npk_request *request) {
    return request->storage == NPK_STORAGE_UNORM ? 0 : NPK_CLAIM_EXACT_AXES;
}

#endif
