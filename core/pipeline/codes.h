/* Moving codes between a block and the host's buffer. */
#ifndef NORMPACK_PIPELINE_CODES_H
#define NORMPACK_PIPELINE_CODES_H

#include <kit/simd/u24.h>

#include "block.h"

/* The standard quantizer works in the host's buffer when that is tight and the block is whole. */
SIMD_INLINE bool in_place(const npki_plan *plan, size_t stride, size_t count) {
    return plan->storage && stride == plan->code_size && stride % 2 == 0 && count % NPKI_GROUP == 0;
}

SIMD_INLINE void scatter_sized(char *to, size_t stride, const code_block *codes, size_t count,
                               size_t size) {
    UNROLLED
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * stride, &codes->at[i], size);
}

SIMD_INLINE void scatter(char *to, size_t stride, const code_block *codes, size_t count,
                         size_t size) {
    size == 2   ? scatter_sized(to, stride, codes, count, 2)
    : size == 4 ? scatter_sized(to, stride, codes, count, 4)
    : size == 3 ? scatter_sized(to, stride, codes, count, 3)
                : scatter_sized(to, stride, codes, count, 1);
}

SIMD_INLINE void gather_sized(code_block *codes, const char *from, size_t stride, size_t count,
                              size_t size) {
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        uint32_t code = 0;
        memcpy(&code, from + i * stride, size);
        codes->at[i] = code;
    }
}

/* Below 8 lanes, overlapping words are as quick. */
SIMD_INLINE bool moves_as_u24(size_t stride, size_t size, size_t count) {
    return LANES >= 8 && stride == 3 && size == 3 && count % NPKI_GROUP == 0;
}

static void store_codes(char *to, size_t stride, size_t size, const code_block *codes,
                        size_t count) {
    if (stride == 4 && size == 4) {
        memcpy(to, codes->at, 4 * count);
    } else if (stride == 2 && size == 2 && count % NPKI_GROUP == 0) {
        for (size_t i = 0; i < count; i += LANES)
            vu_store_u16(to + 2 * i, vu_load(codes->at + i) & 0xFFFF);
    } else if (moves_as_u24(stride, size, count)) {
        for (size_t i = 0; i < count; i += LANES)
            vu_store_u24(to + 3 * i, vu_load(codes->at + i));
    } else if (stride == 3 && size == 3) {
        scatter_sized(to, 3, codes, count - 1, 4); /* each code covers the spare byte before it */
        memcpy(to + 3 * (count - 1), &codes->at[count - 1], 3);
    } else {
        scatter(to, stride, codes, count, size);
    }
}

/* Keeps the bits in `mask`, and pads with code 0. */
static void load_codes(code_block *codes, const char *from, size_t stride, size_t size,
                       uint32_t mask, size_t count) {
    if (stride == size && size % 2 == 0 && count % NPKI_GROUP == 0) {
        for (size_t i = 0; i < count; i += LANES)
            vu_store(codes->at + i,
                     (size == 2 ? vu_load_u16(from + 2 * i) : vu_load(from + 4 * i)) & mask);
        return;
    }
    if (moves_as_u24(stride, size, count)) {
        for (size_t i = 0; i < count; i += LANES)
            vu_store(codes->at + i, vu_load_u24(from + 3 * i) & mask);
        return;
    }
    memset(codes->at + padded(count) - NPKI_GROUP, 0, NPKI_GROUP * sizeof(uint32_t));
    if (size == 3) { /* a whole word is quicker, and only the last must not overshoot */
        gather_sized(codes, from, stride, count - 1, 4);
        memcpy(&codes->at[count - 1], from + (count - 1) * stride, 3);
    } else {
        size == 1   ? gather_sized(codes, from, stride, count, 1)
        : size == 2 ? gather_sized(codes, from, stride, count, 2)
                    : gather_sized(codes, from, stride, count, 4);
    }
    for (size_t i = 0; i < padded(count); i += LANES)
        vu_store(codes->at + i, vu_load(codes->at + i) & mask);
}

#endif
