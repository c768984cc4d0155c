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

#endif
