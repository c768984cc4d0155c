/* Spherical coordinates: longitude and latitude, each scaled to [-1, 1]. */
#include <builtin/angle.h>

SIMD_INLINE v3 encode(const void *state, v3 n) {
    (void)state;
    vf latitude = angle_in_quadrant(vf_sqrt(n.x * n.x + n.y * n.y), vf_abs(n.z));
    return two(angle_of(n.x, n.y) * 2.0f, vf_flip(latitude * 4.0f, vf_sign_bit(n.z)));
}

SIMD_INLINE v3 decode(const void *state, v3 p) {
    (void)state;
    v3 around = angle_direction(vf_clamp(p.x, -1, 1) * 0.5f);
    v3 up = angle_direction(vf_clamp(p.y, -1, 1) * 0.25f);
    /* Adding 0 turns -0 into 0. */
    return (v3){around.x * up.x + 0.0f, around.y * up.x + 0.0f, up.y};
}

BUILTIN_KERNELS(spherical, 2);

#ifdef SIMD_SCALAR
#include <builtin/scheme.h>

static const char *open_spherical(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH;
    if (request->storage == NPK_STORAGE_HALF) /* the others have no value at one half, for y */
        instance->claims |= NPK_CLAIM_EXACT_AXES;
    /* Half the diagonal of a cell on the equator. */
    instance->max_error_deg =
        builtin_claim(hypot(M_PI, M_PI_2) / 2 * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "spherical",
    .description = "longitude and latitude",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .storages = NPK_STORAGE_ALL,
    .facing = +1,
    .open = open_spherical,
};

NPK_PLUGIN(spherical, &scheme);
#endif
