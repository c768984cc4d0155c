/* Loading normals into a block, through the guard. Loading only notices that
 * some lane needs the guard; a second pass then mends those lanes. */
#ifndef NORMPACK_PIPELINE_GUARD_H
#define NORMPACK_PIPELINE_GUARD_H

#include <kit/guard.h>

#include "block.h"

static void mend(const npki_plan *plan, planes *normals, size_t count, npk_tally *tally) {
    for (size_t i = 0; i < count; i += LANES) {
        const v3 given = planes_load(normals, i);
        vm needed =
            vu_less(vu_splat(plan->length2_span), length_excess(given, plan->least_length2));
        if (!vm_bits(needed))
            continue;
        vm valid;
        const v3 n = mended(given, plan->facing, plan->any_length, &valid);
        planes_store(normals, i, v3_select(needed, n, given));
        if (tally)
            note_lanes(&tally->invalid, &tally->first_invalid, tally->count + i, vm_not(valid));
    }
}

static void count_outside(const npki_plan *plan, const planes *normals, size_t count,
                          npk_tally *tally) {
    const vf z_min = vf_splat(plan->z_min), z_max = vf_splat(plan->z_max);
    for (size_t i = 0; i < count; i += LANES) {
        vf z = vf_load(normals->at[2] + i);
        note_lanes(&tally->out_of_domain, &tally->first_out_of_domain, tally->count + i,
                   vm_or(vf_less(z, z_min), vf_less(z_max, z)));
    }
}

/* Fewer normals than PREFETCH_FROM are likely to be cached already. */
enum { CACHE_LINE = 64, PREFETCH_FROM = 1 << 14 };

SIMD_INLINE void prefetch_vector(const char *tight) {
#pragma GCC unroll 3
    for (int byte = 0; byte < LANES * NORMAL_SIZE; byte += CACHE_LINE)
        __builtin_prefetch(tight + byte);
}

/* FROM_TIGHT_AHEAD also prefetches the next block, which then arrives while this one is encoded. */
typedef enum { FROM_STRIDED, FROM_TIGHT, FROM_TIGHT_AHEAD } source;

SIMD_INLINE bool load_vectors_as(const npki_plan *plan, planes *normals, const char *from,
                                 size_t stride, source how, bool turned, size_t count) {
    const uint32_t least = rough_least(plan->least_length2), axis = plan->axis,
                   mirror = plan->mirror;
    vu worst = vu_splat(0);
    for (size_t i = 0; i < count; i += LANES, from += LANES * stride) {
        v3 n = how == FROM_STRIDED ? v3_load_strided(from, stride)
                                   : v3_load_tight((const float *)from);
        if (how == FROM_TIGHT_AHEAD)
            prefetch_vector(from + NPKI_BLOCK * stride);
        n = turned ? to_codec_frame(n, axis, mirror) : n;
        worst = vu_max(worst, rough_excess(n, least));
        planes_store(normals, i, n);
    }
    return any_above(rough_span(plan->length2_span), worst);
}

/* Loads whole vectors, in the codec's frame. True if any may need mending. */
SIMD_STAGE bool load_vectors(const npki_plan *plan, planes *normals, const char *from,
                             size_t stride, source how, size_t count) {
    if (!SPECIALIZES)
        return load_vectors_as(plan, normals, from, stride, how, plan->turned, count);
    return plan->turned ? load_vectors_as(plan, normals, from, stride, how, true, count)
                        : load_vectors_as(plan, normals, from, stride, how, false, count);
}

/* The last few normals, padded with the facing axis and read with no overshoot. */
static bool load_tail(const npki_plan *plan, planes *normals, const char *from, size_t stride,
                      size_t count) {
    float staged[NPKI_GROUP][3];
    float padding[3] = {0};
    padding[plan->axis] = plan->mirror ? -plan->facing : plan->facing;
    for (size_t i = 0; i < NPKI_GROUP; i++)
        memcpy(staged[i], i < count ? (const void *)(from + i * stride) : padding, NORMAL_SIZE);
    return load_vectors(plan, normals, (const char *)staged, NORMAL_SIZE, FROM_TIGHT, NPKI_GROUP);
}

typedef struct {
    size_t count;
    bool was_mended;
} intake;

/* Loads and guards the next block of the `remaining` normals. */
SIMD_STAGE intake load_normals(const npki_plan *plan, planes *normals, const char *from,
                               size_t stride, size_t remaining, npk_tally *tally) {
    const bool tight = stride == NORMAL_SIZE;
    size_t count = remaining - !tight; /* a strided load would overshoot the last normal */
    count = count < NPKI_BLOCK ? count / NPKI_GROUP * NPKI_GROUP : NPKI_BLOCK;
    bool needs_mending;
    if (!count) {
        count = remaining;
        needs_mending = load_tail(plan, normals, from, stride, count);
    } else if (SPECIALIZES && tight && remaining >= PREFETCH_FROM) {
        needs_mending = load_vectors(plan, normals, from, NORMAL_SIZE, FROM_TIGHT_AHEAD, count);
    } else if (tight) {
        needs_mending = load_vectors(plan, normals, from, NORMAL_SIZE, FROM_TIGHT, count);
    } else {
        needs_mending = load_vectors(plan, normals, from, stride, FROM_STRIDED, count);
    }
    if (needs_mending)
        mend(plan, normals, padded(count), tally);
    if (tally && plan->has_domain)
        count_outside(plan, normals, padded(count), tally);
    if (tally)
        tally->count += count;
    return (intake){count, needs_mending};
}

#endif
