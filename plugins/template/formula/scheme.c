/* The codec's name and claims, and the loops around its formula, which is in template.glsl.
 * It works as it is; <normpack/plugin.h> has the whole contract. */
#include <normpack/plugin.h>

#include "extensions.h"
#include "formula.inc"

/* A loop vectorizes only if the whole formula is inlined in it. */
#ifdef __GNUC__
#define INLINE_ALL __attribute__((flatten))
#else
#define INLINE_ALL
#endif
#define IS_PLANAR (formula_component_count == 2)
#define WIDTHS_OF_THREE UINT64_C(0x49249200) /* 9, 12 ... 30 */

INLINE_ALL static void encode(const void *state, size_t count, const float *NPK_RESTRICT x,
                              const float *NPK_RESTRICT y, const float *NPK_RESTRICT z,
                              float *NPK_RESTRICT u, float *NPK_RESTRICT v, float *NPK_RESTRICT w) {
    (void)state;
    for (size_t i = 0; i < count; i++) {
        float normal[3] = {x[i], y[i], z[i]}, components[3];
        formula_to_components(normal, components);
        u[i] = components[0];
        v[i] = components[1];
        if (!IS_PLANAR)
            w[i] = components[2];
    }
}

INLINE_ALL static void decode(const void *state, size_t count, const float *NPK_RESTRICT u,
                              const float *NPK_RESTRICT v, const float *NPK_RESTRICT w,
                              float *NPK_RESTRICT x, float *NPK_RESTRICT y, float *NPK_RESTRICT z) {
    (void)state;
    for (size_t i = 0; i < count; i++) {
        float components[3] = {u[i], v[i], IS_PLANAR ? 0 : w[i]}, normal[3];
        formula_from_components(components, normal);
        x[i] = normal[0];
        y[i] = normal[1];
        z[i] = normal[2];
    }
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    (void)request;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->extension = find_extension;
    instance->components = formula_component_count;
    instance->max_error_deg = 0; /* unclaimed: `make check` prints the measured one */
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "template",
    .description = "the formula in template.glsl",
    .widths = IS_PLANAR ? NPK_WIDTHS_EVEN : WIDTHS_OF_THREE,
    .default_bits = IS_PLANAR ? 16 : 24,
    .storages = IS_PLANAR ? NPK_STORAGE_ALL : NPK_STORAGE_SNORM | NPK_STORAGE_UNORM,
    .facing = +1,
    .open = open_codec,
};

NPK_PLUGIN(template_id, &scheme);
