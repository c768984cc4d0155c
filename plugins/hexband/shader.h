/* Hands a lattice to hexband.glsl. Include it after `lattice`, and before kit/scheme.h. */
#ifndef NORMPACK_HEXBAND_SHADER_H
#define NORMPACK_HEXBAND_SHADER_H

#include <normpack/shader.h>

static const char *prepare_shader(const void *state, const npk_request *request,
                                  npk_shader_define *define, void *context) {
    const lattice *l = state;
    int32_t bands[HEXBAND_BANDS][4];
    for (int b = 0; b < HEXBAND_BANDS; b++) {
        bands[b][0] = l->origin[b];
        bands[b][1] = (int32_t)vf_bits((float)l->columns[b]);
        bands[b][2] = (int32_t)vf_bits(l->outer[b]);
        bands[b][3] = (int32_t)vf_bits(l->step[b]);
    }
    define(context, "int", "before", HEXBAND_BANDS, l->by_index.above);
    define(context, "int", "edges", HEXBAND_BANDS, l->by_depth.above);
    define(context, "int", "inner_rings", HEXBAND_BANDS, l->inner_ring);
    define(context, "float", "aspects", HEXBAND_BANDS, l->aspect);
    define(context, "ivec4", "bands", HEXBAND_BANDS, bands);
    define(context, "int", "last_band", 0, &l->last_band);
    define(context, "uint", "last_index", 0, &l->last_index);
    define(context, "uint", "half_equator", 0, &l->half_equator);
    (void)request;
    return NULL;
}

#define BUILTIN_SHADER_PREPARE prepare_shader

#endif
