/* The equal-area octahedral map: Clarberg, "Fast Equal-Area Mapping of the (Hemi)Sphere using
 * SIMD", 2008. Each circle of latitude becomes a diamond of radius sqrt(1 - |z|), along which the
 * longitude runs evenly. The square is folded as for `oct`. */
#include <builtin/cylinder.h>
#include <builtin/octahedron.h>

SIMD_INLINE v3 encode(const void *state, v3 n) {
    (void)state;
    vf diamond = vf_sqrt(cylinder_depth(n));
    vf along = diamond * (angle_in_quadrant(vf_abs(n.x), vf_abs(n.y)) * 4.0f);
    return octahedron_fold(diamond - along, along, n);
}

SIMD_INLINE v3 decode(const void *state, v3 p) {
    (void)state;
    v3 face = octahedron_unfold(p);
    vf diamond = vf_abs(face.x) + vf_abs(face.y);
    vf turn = vf_abs(face.y) / vf_max(diamond, vf_splat(FLT_MIN)) * 0.25f;
    v3 n = cylinder_point(diamond * diamond, turn);
    return (v3){vf_flip(vf_abs(n.x), vf_sign_bit(face.x)), vf_flip(n.y, vf_sign_bit(face.y)),
                vf_flip(n.z, vf_sign_bit(face.z))};
}

BUILTIN_KERNELS(equalarea, 2);

#ifdef SIMD_SCALAR
#include <builtin/scheme.h>

static const char *open_equalarea(const npk_request *request, npk_instance *instance) {
    builtin_open(request, instance);
    instance->claims =
        NPK_CLAIM_SAME_BITS | NPK_CLAIM_FILTERABLE_FRONT | builtin_exact_axes(request);
    /* Rounding does worst in the sheared cells where an axis meets the equator. For `precise` the
     * worst is measured, except that unorm has a hole at the pole. */
    const double precise_reach = request->storage == NPK_STORAGE_UNORM ? M_SQRT2 : 1.32;
    const double reach = request->precise ? precise_reach : hypot(2, M_PI_4);
    instance->max_error_deg = builtin_claim(reach * builtin_step(request, instance));
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "equalarea",
    .description = "the octahedral square, warped so that its cells have equal areas",
    .widths = NPK_WIDTHS_EVEN,
    .default_bits = 16,
    .storages = NPK_STORAGE_ALL,
    .facing = +1,
    .open = open_equalarea,
};

NPK_PLUGIN(equalarea, &scheme);
#endif
