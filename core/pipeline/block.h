/* A block of the pipeline: one array for each coordinate. */
#ifndef NORMPACK_PIPELINE_BLOCK_H
#define NORMPACK_PIPELINE_BLOCK_H

#include <kit/facing.h>

#include "pipeline.h"

typedef struct {
    _Alignas(64) float at[3][NPKI_BLOCK];
} planes;

SIMD_INLINE v3 planes_load(const planes *from, size_t i) {
    return v3_load(from->at[0], from->at[1], from->at[2], i);
}

SIMD_INLINE void planes_store(planes *to, size_t i, v3 a) {
    v3_store(to->at[0], to->at[1], to->at[2], i, a);
}

SIMD_INLINE size_t padded(size_t count) {
    return (count + NPKI_GROUP - 1) / NPKI_GROUP * NPKI_GROUP;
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
