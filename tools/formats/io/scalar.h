/* One number in a binary file, of whatever type and byte order. */
#ifndef NORMPACK_FORMATS_SCALAR_H
#define NORMPACK_FORMATS_SCALAR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { SIGNED, UNSIGNED, FLOATING };

typedef struct {
    uint8_t kind, size;
    bool is_big_endian;
} scalar_type;

static inline float from_half(uint16_t half) {
    const uint32_t exponent = half >> 10 & 31, shifted = (uint32_t)(half & 0x7FFF) << 13;
    const uint32_t bits = exponent == 31 ? shifted | 0x7F800000 : shifted;
    float value;
    memcpy(&value, &bits, sizeof value);
    value *= 0x1p112f; /* from the half's exponent bias to the float's */
    return half >> 15 ? -value : value;
}

static inline double scalar_at(const uint8_t *at, scalar_type type) {
    union {
        uint8_t bytes[sizeof(long double)];
        uint64_t whole;
        float single;
        double wide;
        long double widest;
    } value = {{0}};
    if (type.size == 4 && !type.is_big_endian)
        memcpy(value.bytes, at, 4); /* the usual case, in one load */
    else
        for (size_t i = 0; i < type.size; i++)
            value.bytes[i] = at[type.is_big_endian ? type.size - 1 - i : i];
    if (type.kind == FLOATING)
        return type.size == 4   ? value.single
               : type.size == 8 ? value.wide
               : type.size == 2 ? from_half((uint16_t)value.whole)
                                : (double)value.widest;
    const unsigned spare = (64 - 8u * type.size) % 64;
    return type.kind == SIGNED ? (double)((int64_t)(value.whole << spare) >> spare)
                               : (double)value.whole;
}

#endif
