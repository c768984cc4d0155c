/* The guard that plugin.h specifies. It passes a squared length whose bits are at most a span above
 * the least. */
#ifndef NORMPACK_KIT_GUARD_H
#define NORMPACK_KIT_GUARD_H

#include <float.h>

#include <kit/simd/simd.h>

typedef struct {
    bool any_length;
    uint32_t least, span;
} guard_range;

SIMD_INLINE bool has_domain(const npk_instance *instance) {
    return instance->z_min != -1 || instance->z_max != 1;
}

SIMD_INLINE guard_range guard_range_of(const npk_instance *instance, const npk_request *request) {
    const bool core_searches = request->precise && !instance->quantizer;
    const bool any_length =
        instance->claims & NPK_CLAIM_ANY_LENGTH && !has_domain(instance) && !core_searches;
    const uint32_t least = float_bits(any_length ? 0x1p-90f : 1 - 0x1p-20f);
    return (guard_range){any_length, least,
                         float_bits(any_length ? 0x1p90f : 1 + 0x1p-20f) - least};
}

/* Above the span for a normal that needs mending, NaN included. */
SIMD_INLINE vu length_excess(v3 n, uint32_t least_length2) {
    return vf_bits(v3_length2(n)) - least_length2;
}

SIMD_INLINE v3 mended(v3 given, float facing, bool any_length, vm *valid) {
    vf largest = v3_largest(given);
    vf factor = vf_select(vf_less(largest, vf_splat(0x1p-50f)), vf_splat(0x1p100f), vf_splat(1));
    factor = vf_select(vf_less(vf_splat(0x1p50f), largest), vf_splat(0x1p-90f), factor);
    v3 n = v3_scale(given, factor);
    vf length2 = v3_length2(n);
    *valid = vm_and(vf_less(vf_splat(0), length2), vf_less(length2, vf_splat(FLT_MAX)));
    if (!any_length) {
        vf length = vf_sqrt(length2);
        n = (v3){n.x / length, n.y / length, n.z / length};
    }
    return v3_select(*valid, n, (v3){vf_splat(0), vf_splat(0), vf_splat(facing)});
}

/* A quicker test than length_excess, whose rounding differs by at most ROUGH_ULPS. It looks at a
 * narrower range, and so errs only towards mending. */
enum { ROUGH_ULPS = 6 };

SIMD_INLINE uint32_t rough_least(uint32_t least_length2) { return least_length2 + ROUGH_ULPS; }

/* Above 1 an ulp is twice as large. */
SIMD_INLINE uint32_t rough_span(uint32_t span) { return span - ROUGH_ULPS * 3 / 2; }

SIMD_INLINE vu rough_excess(v3 n, uint32_t least) {
    return vf_bits(vf_rough_mul_add(n.z, n.z, vf_rough_mul_add(n.y, n.y, n.x * n.x))) - least;
}

SIMD_INLINE bool any_above(uint32_t span, vu excess) {
    return vm_bits(vu_less(vu_splat(span), excess));
}

#endif
