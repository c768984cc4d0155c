/* Codes that lie whole words apart, as in a vertex buffer, to and from tight ones. */
#ifndef NORMPACK_PIPELINE_SPACED_H
#define NORMPACK_PIPELINE_SPACED_H

#include "block.h"

SIMD_INLINE bool is_spaced(size_t stride, size_t size) { return stride > size && stride % 4 == 0; }

/* The tight side moves eight bytes at a time, which leaves the processor's ports to the other. */
SIMD_INLINE void spread_as(size_t size, char *to, size_t stride, const char *from, size_t count) {
    const size_t each = sizeof(uint64_t) / size & ~(size_t)1;
#pragma GCC unroll 4
    for (const char *end = from + count * size; from < end; from += each * size) {
        uint64_t codes = 0;
        memcpy(&codes, from, each * size);
#pragma GCC unroll 8
        for (size_t k = 0; k < each; k++, to += stride, codes >>= 8 * size)
            memcpy(to, &codes, size);
    }
}

SIMD_INLINE void close_up_as(size_t size, char *to, const char *from, size_t stride, size_t count) {
    const size_t each = sizeof(uint64_t) / size & ~(size_t)1;
#pragma GCC unroll 4
    for (const char *end = to + count * size; to < end; to += each * size) {
        uint64_t codes = 0;
#pragma GCC unroll 8
        for (size_t k = 0; k < each; k++, from += stride) {
            uint32_t code = 0;
            memcpy(&code, from, size);
            codes |= (uint64_t)code << 8 * size * k;
        }
        memcpy(to, &codes, each * size);
    }
}

#define WITH_SIZE(call, ...)                                                                       \
    (size == 2   ? call(2, __VA_ARGS__)                                                            \
     : size == 4 ? call(4, __VA_ARGS__)                                                            \
     : size == 3 ? call(3, __VA_ARGS__)                                                            \
                 : call(1, __VA_ARGS__))

/* Both take whole groups. */
static void spread_codes(char *to, size_t stride, const void *from, size_t size, size_t count) {
    WITH_SIZE(spread_as, to, stride, from, count);
}

static void close_up_codes(void *to, const char *from, size_t stride, size_t size, size_t count) {
    WITH_SIZE(close_up_as, to, from, stride, count);
}

#endif
