/* Opening a formula, in its scalar build. Include it after its block functions and `source`. */
#ifndef NORMPACK_KIT_FORMULA_OPEN_H
#define NORMPACK_KIT_FORMULA_OPEN_H

#include <stdlib.h>

#include <kit/layout.h>
#include <kit/scheme.h>

#include "state.h"

static const void *formula_extension(const void *state, const char *id) {
    static const npk_shader shader = {sizeof shader, source, NULL};
    return strcmp(id, NPK_EXTENSION_SHADER) == 0 ? &shader : builtin_extension(state, id);
}

static inline void formula_start(const npk_request *request, npk_instance *instance,
                                 const npk_option *const *options, uint32_t *s) {
    builtin_open(request, instance);
    instance->extension = formula_extension;
    instance->claims = NPK_CLAIM_SAME_BITS;
    instance->z_min = -1;
    instance->z_max = 1;
    s[STATE_BITS] = request->bits;
    s[STATE_STORAGE] = request->storage;
    s[STATE_PRECISE] = 0 - request->precise;
    for (size_t i = 0; options[i]; i++) {
        const double given = request->options[i];
        s[STATE_OPTIONS + i] = options[i]->type == NPK_OPTION_REAL   ? float_bits((float)given)
                               : options[i]->type == NPK_OPTION_BOOL ? 0 - (uint32_t)given
                                                                     : (uint32_t)(int32_t)given;
    }
}

/* Adds a field at bit `top`, and returns the next free bit. A type of 0 leaves a gap. */
static inline uint32_t formula_field(npk_instance *instance, uint32_t top, uint8_t type,
                                     uint32_t width) {
    width = width > 32 ? 33 : width;
    if (type && width)
        instance->fields[instance->field_count++] = (npk_field){(uint8_t)top, (uint8_t)width, type};
    return top + width;
}

/* `top` is where the fields end, or 0. */
static inline const char *formula_finish(const npk_request *request, npk_instance *instance,
                                         uint32_t top, uint32_t *s, size_t size) {
    if (top > 32 || (top && top < request->bits))
        return "its fields must hold at least `bits` bits, and at most 32";
    /* A bound that comes from a cosine must not leave out a pole by its rounding. */
    instance->z_min = fabsf(instance->z_min + 1) < 1e-6f ? -1 : instance->z_min;
    instance->z_max = fabsf(instance->z_max - 1) < 1e-6f ? 1 : instance->z_max;
    instance->code_size = ((top ? top : request->bits) + 7) / 8;
    s[STATE_CODE_SIZE] = instance->code_size;
    s[STATE_CODE_MASK] = used_bits(instance, request->bits);
    instance->state = malloc(size);
    if (!instance->state)
        return NPK_OUT_OF_MEMORY;
    memcpy(instance->state, s, size);
    return NULL;
}

#endif
