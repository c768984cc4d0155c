/* The scheme known from S.T.A.L.K.E.R.: x and y biased into [0, 1], with z's sign on x. Both go
 * into a signed target, as published, so y wastes its sign bit. */
#include <builtin/disc.h>

SIMD_INLINE v3 encode(const void *state, v3 n) {
    (void)state;
    vm away = vf_less(vf_splat(0), n.z);
    return two(vf_negate_if(vm_not(away), n.x * 0.5f + 0.5f), n.y * 0.5f + 0.5f);
}

SIMD_INLINE vf unbias(vf stored) { return vf_min(vf_abs(stored), vf_splat(1)) * 2.0f - 1.0f; }

SIMD_INLINE v3 decode(const void *state, v3 p) {
    (void)state;
    v3 n = disc_lift(unbias(p.x), unbias(p.y));
    return (v3){n.x, n.y, vf_negate_if(vf_less_equal(p.x, vf_splat(0)), n.z)};
}

BUILTIN_KERNELS(stalker, 2);

#ifdef SIMD_SCALAR
#include <builtin/scheme.h>

static const char *open_stalker(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE_FRONT;
    if (request->storage == NPK_STORAGE_HALF) /* the others have no value at one half */
        instance->claims |= NPK_CLAIM_EXACT_AXES;
    /* The worst is at the rim, where the bias has doubled the cell. */
    instance->max_error_deg = builtin_claim(acos(1 - builtin_step(request, instance) * M_SQRT2));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "stalker",
    .description = "biased x and y, with the sign of z on x",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .storages = NPK_STORAGE_ALL,
    .facing = -1,
    .open = open_stalker,
};

NPK_PLUGIN(stalker, &scheme);
#endif
