/* Hands a lattice to hexband.glsl. Include it after `lattice`, and before builtin/scheme.h. */
#ifndef NORMPACK_HEXBAND_SHADER_H
#define NORMPACK_HEXBAND_SHADER_H

#include <normpack/shader.h>

static const char *prepare_shader(const void *state, const npk_request *request,
                                  npk_shader_define *define, void *context) {
    const lattice *l = state;
    int32_t numbering[HEXBAND_BANDS][3];
    float geometry[HEXBAND_BANDS][3];
    for (int b = 0; b < HEXBAND_BANDS; b++) {
        memcpy(numbering[b], (int32_t[]){l->origin[b], l->columns[b], l->inner_ring[b]}, 12);
        memcpy(geometry[b], (float[]){l->outer[b], l->step[b], l->aspect[b]}, 12);
    }
    define(context, "int", "depth_starts", HEXBAND_BANDS, l->edge_bits);
    define(context, "int", "index_starts", HEXBAND_BANDS, l->before);
    define(context, "ivec3", "numbering", HEXBAND_BANDS, numbering);
    define(context, "vec3", "geometry", HEXBAND_BANDS, geometry);
    define(context, "int", "last_band", 0, &l->last_band);
    define(context, "uint", "last_index", 0, &l->last_index);
    define(context, "uint", "half_equator", 0, &l->half_equator);
    (void)request;
    return NULL;
}

#define BUILTIN_SHADER_PREPARE prepare_shader

#endif
