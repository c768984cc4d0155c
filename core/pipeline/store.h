/* Storing decoded normals in the host's buffer. */
#ifndef NORMPACK_PIPELINE_STORE_H
#define NORMPACK_PIPELINE_STORE_H

#include "block.h"

typedef enum { TIGHT, UNCACHED, STRIDED } placement;

SIMD_INLINE void store_vectors_as(const npki_plan *plan, char *to, size_t stride, placement how,
                                  bool turned, const planes *normals, size_t count) {
    const uint32_t axis = plan->axis, mirror = plan->mirror;
    for (size_t i = 0; i < count; i += LANES) {
        v3 n = planes_load(normals, i);
        n = turned ? to_host_frame(n, axis, mirror) : n;
        if (how == STRIDED)
            v3_store_strided(to + i * stride, stride, n);
        else
            v3_store_tight((float *)to + 3 * i, n, how == UNCACHED);
    }
}

SIMD_STAGE void store_vectors(const npki_plan *plan, char *to, size_t stride, placement how,
                              const planes *normals, size_t count) {
    if (!SPECIALIZES)
        store_vectors_as(plan, to, stride, how, plan->turned, normals, count);
    else if (plan->turned)
        store_vectors_as(plan, to, stride, how, true, normals, count);
    else
        store_vectors_as(plan, to, stride, how, false, normals, count);
}

/* Decodes a block and stores its first `count` normals, in the host's frame. */
SIMD_STAGE void store_decoded(const npki_plan *plan, char *to, size_t stride, bool uncached,
                              const planes *components, size_t count) {
    planes normals;
    decode_block(plan, padded(count), components->at[0], components->at[1], components->at[2],
                 &normals);
    if (count % NPKI_GROUP) {
        for (size_t i = 0; plan->turned && i < count; i += LANES)
            planes_store(&normals, i,
                         to_host_frame(planes_load(&normals, i), plan->axis, plan->mirror));
        for (size_t i = 0; i < count; i++) {
            const float one[] = {normals.at[0][i], normals.at[1][i], normals.at[2][i]};
            memcpy(to + i * stride, one, NORMAL_SIZE);
        }
    } else if (stride != NORMAL_SIZE) {
        store_vectors(plan, to, stride, STRIDED, &normals, count);
    } else if (uncached) {
        store_vectors(plan, to, stride, UNCACHED, &normals, count);
    } else {
        store_vectors(plan, to, stride, TIGHT, &normals, count);
    }
}

#endif
