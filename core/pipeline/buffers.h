/* Checking a host's buffer before a batch. */
#ifndef NORMPACK_PIPELINE_BUFFERS_H
#define NORMPACK_PIPELINE_BUFFERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Turns a stride of 0 into `size`, and tells whether the buffer can hold `count` elements. */
static inline bool usable(const void *buffer, size_t *stride, size_t size, size_t alignment,
                          size_t count) {
    size_t extent;
    if (!*stride)
        *stride = size;
    return (buffer || !count) && *stride >= size &&
           ((uintptr_t)buffer | *stride) % alignment == 0 &&
           !__builtin_mul_overflow(*stride, count, &extent) && extent <= PTRDIFF_MAX;
}

#endif
