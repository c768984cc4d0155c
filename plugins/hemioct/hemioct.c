/* The upper half of the octahedron, turned by 45 degrees to fill the square: Cigolle et al.,
 * "A Survey of Efficient Representations for Independent Unit Vectors", 2014. */
#include <builtin/octahedron.h>

SIMD_INLINE v3 encode(const void *state, v3 n) {
    (void)state;
    vf shrink = 1.0f / octahedron_norm(n);
    return two((n.x + n.y) * shrink, (n.x - n.y) * shrink);
}

SIMD_INLINE v3 decode(const void *state, v3 p) {
    (void)state;
    vf u = vf_clamp(p.x, -1, 1), v = vf_clamp(p.y, -1, 1);
    return v3_normalize((v3){(u + v) * 0.5f, (u - v) * 0.5f, 1.0f - vf_max(vf_abs(u), vf_abs(v))});
}

BUILTIN_KERNELS(hemioct, 2);

#ifdef SIMD_SCALAR
#include <builtin/scheme.h>

static const char *open_hemioct(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH | NPK_CLAIM_FILTERABLE |
                       builtin_exact_axes(request);
    instance->z_min = 0;
    instance->z_max = 1;
    /* Cells are largest at the centre of a face. They are rectangles there, so `precise` cannot
     * do better. */
    instance->max_error_deg = builtin_claim(sqrt(1.5) * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "hemioct",
    .description = "half an octahedron, turned to fill the square; half the sphere",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .storages = NPK_STORAGE_ALL,
    .facing = +1,
    .open = open_hemioct,
};

NPK_PLUGIN(hemioct, &scheme);
#endif
