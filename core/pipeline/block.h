/* A block of the pipeline: one array for each coordinate. */
#ifndef NORMPACK_PIPELINE_BLOCK_H
#define NORMPACK_PIPELINE_BLOCK_H

#include <kit/facing.h>

#include "pipeline.h"

SIMD_INLINE v3 planes_load(const planes *from, size_t i) {
    return v3_load(from->at[0], from->at[1], from->at[2], i);
}

SIMD_INLINE void planes_store(planes *to, size_t i, v3 a) {
    v3_store(to->at[0], to->at[1], to->at[2], i, a);
}

SIMD_INLINE size_t padded(size_t count) {
    return (count + NPKI_GROUP - 1) / NPKI_GROUP * NPKI_GROUP;
}

/* Whole groups while there are any, then the tail alone. */
SIMD_INLINE size_t next_count(size_t remaining) {
    if (remaining < NPKI_GROUP)
        return remaining;
    return remaining < NPKI_BLOCK ? remaining / NPKI_GROUP * NPKI_GROUP : NPKI_BLOCK;
}

/* Counts the lanes set in `mask`, whose first is item number `index`. */
SIMD_INLINE void note_lanes(uint64_t *total, uint64_t *first, uint64_t index, vm mask) {
    uint32_t lanes = vm_bits(mask);
    if (!lanes)
        return;
    if (!*total)
        *first = index + (unsigned)__builtin_ctz(lanes);
    *total += (unsigned)__builtin_popcount(lanes);
}

SIMD_INLINE void encode_block(const npki_plan *plan, size_t count, const planes *normals,
                              planes *components) {
    plan->encoder.encode(plan->state, count, normals->at[0], normals->at[1], normals->at[2],
                         components->at[0], components->at[1], components->at[2]);
}

SIMD_INLINE void decode_block(const npki_plan *plan, size_t count, const float *u, const float *v,
                              const float *w, planes *normals) {
    plan->decoder.decode(plan->state, count, u, v, w, normals->at[0], normals->at[1],
                         normals->at[2]);
}

#endif
