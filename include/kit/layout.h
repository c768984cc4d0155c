/* The bits of a code. */
#ifndef NORMPACK_KIT_LAYOUT_H
#define NORMPACK_KIT_LAYOUT_H

#include <normpack/plugin.h>

static inline uint32_t field_mask(npk_field field) {
    return (uint32_t)((UINT64_C(1) << field.width) - 1) << field.shift;
}

/* Those that an open codec uses. */
static inline uint32_t used_bits(const npk_instance *instance, uint32_t bits) {
    uint32_t mask = instance->field_count ? 0 : UINT32_MAX >> (32 - bits);
    for (uint32_t i = 0; i < instance->field_count; i++)
        mask |= field_mask(instance->fields[i]);
    return mask;
}

/* How many low bits are the codec's in a frame's code: `bits`, or more if a field ends higher. */
static inline uint32_t code_span(const npk_instance *instance, uint32_t bits) {
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const uint32_t end = (uint32_t)instance->fields[i].shift + instance->fields[i].width;
        bits = end > bits ? end : bits;
    }
    return bits;
}

#endif
