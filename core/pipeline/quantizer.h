/* The standard quantizer over a block, and its search for `precise`. */
#ifndef NORMPACK_PIPELINE_QUANTIZER_H
#define NORMPACK_PIPELINE_QUANTIZER_H

#include <kit/quantizer.h>

#include "block.h"

SIMD_INLINE grid grid_of(const npki_plan *plan, uint32_t storage, uint32_t components,
                         uint32_t size) {
    return (grid){storage, components, size, plan->width, plan->scale, plan->step, false};
}

/* Codes here are tightly packed, in g.size bytes each: 2 or 4. */
SIMD_INLINE void put_codes(grid g, char *codes, size_t i, vu code) {
    if (g.size == 2)
        vu_store_u16(codes + 2 * i, code);
    else
        memcpy(codes + 4 * i, &code, sizeof code);
}

SIMD_INLINE void quantize_with(grid g, char *codes, const planes *components, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        vu code = vu_splat(0);
        UNROLLED
        for (uint32_t c = 0; c < g.components; c++)
            code |= field_of(g, level_of(g, vf_load(components->at[c] + i)), c);
        put_codes(g, codes, i, code);
    }
}

SIMD_INLINE void dequantize_with(grid g, planes *components, const char *codes, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        vu code = g.size == 2 ? vu_load_u16(codes + 2 * i) : vu_load(codes + 4 * i);
        UNROLLED
        for (uint32_t c = 0; c < g.components; c++)
            vf_store(components->at[c] + i, value_of(g, level_in(g, code, c)));
    }
}

/* `precise`: decodes each surrounding code and keeps the nearest. Overwrites `components`. */
SIMD_INLINE void search_with(grid g, const npki_plan *plan, char *codes, const planes *normals,
                             planes *components, size_t count) {
    planes other, decoded[4];
    _Alignas(64) uint32_t rounded[NPKI_BLOCK], changes[NPKI_BLOCK], best[NPKI_BLOCK];
    _Alignas(64) float least[NPKI_BLOCK];
    for (size_t i = 0; i < count; i += LANES) {
        vu near_code = vu_splat(0), far_code = vu_splat(0);
        UNROLLED
        for (uint32_t c = 0; c < g.components; c++) {
            const neighbours levels = neighbours_of(g, vf_load(components->at[c] + i));
            vf_store(components->at[c] + i, value_of(g, levels.near));
            vf_store(other.at[c] + i, value_of(g, levels.far));
            near_code |= field_of(g, levels.near, c);
            far_code |= field_of(g, levels.far, c);
        }
        vu_store(rounded + i, near_code);
        vu_store(changes + i, near_code ^ far_code);
    }
    /* Four candidates at a time, so that one pass over the normals serves them all. */
    for (uint32_t third = 0; third < g.components - 1; third++) {
        for (uint32_t k = 0; k < 4; k++)
            decode_block(plan, count, (k & 1 ? &other : components)->at[0],
                         (k & 2 ? &other : components)->at[1], (third ? &other : components)->at[2],
                         &decoded[k]);
        const uint32_t field = (1u << g.width) - 1;
        for (size_t i = 0; i < count; i += LANES) {
            const v3 normal = planes_load(normals, i);
            candidate so_far = {third ? vf_load(least + i)
                                      : vf_splat(16), /* beyond any two unit vectors */
                                third ? vu_load(best + i) : vu_splat(0)};
            UNROLLED
            for (uint32_t k = 0; k < 4; k++) {
                const uint32_t fields = (k & 1) * field | (k >> 1) * field << g.width |
                                        (third ? field << 2 * g.width : 0);
                so_far =
                    nearer_of(so_far, (candidate){v3_distance2(planes_load(&decoded[k], i), normal),
                                                  vu_splat(fields)});
            }
            if (third + 2 < g.components) {
                vf_store(least + i, so_far.distance);
                vu_store(best + i, so_far.choice);
            } else {
                put_codes(g, codes, i,
                          vu_load(rounded + i) ^ (vu_load(changes + i) & so_far.choice));
            }
        }
    }
}

/* Runs CALL(grid) with the plan's storage, its components and the code size as constants. */
#define WITH_GRID(plan, size, CALL)                                                                \
    do {                                                                                           \
        if (!SPECIALIZES)                                                                          \
            CALL(grid_of(plan, (plan)->storage, (plan)->components, size));                        \
        else if ((plan)->storage == NPK_STORAGE_SNORM)                                             \
            WITH_SHAPE(plan, NPK_STORAGE_SNORM, size, CALL);                                       \
        else if ((plan)->storage == NPK_STORAGE_UNORM)                                             \
            WITH_SHAPE(plan, NPK_STORAGE_UNORM, size, CALL);                                       \
        else                                                                                       \
            CALL(grid_of(plan, NPK_STORAGE_HALF, 2, 4));                                           \
    } while (0)

#define WITH_SHAPE(plan, storage, size, CALL)                                                      \
    ((plan)->components == 3 ? CALL(grid_of(plan, storage, 3, size))                               \
     : (size) == 2           ? CALL(grid_of(plan, storage, 2, 2))                                  \
                             : CALL(grid_of(plan, storage, 2, 4)))

#endif
