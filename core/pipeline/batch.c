/* The batch calls: checking the buffers and the floating-point state around the pipeline. */
#include "buffers.h"
#include "codec.h"
#include <core/os/fpstate.h>

static inline bool usable_normals(const float *normals, size_t *stride, size_t count) {
    return usable(normals, stride, NORMAL_SIZE, sizeof(float), count);
}

static inline bool usable_codes(const npk_codec *codec, const void *codes, size_t *stride,
                                size_t count) {
    return codec && usable(codes, stride, codec->plan.code_size, 1, count);
}

static inline bool usable_components(const npk_codec *codec, const float *components,
                                     size_t *stride, size_t count) {
    return codec &&
           usable(components, stride, codec->plan.components * sizeof(float), sizeof(float), count);
}

npk_status npk_pack(const npk_codec *codec, void *codes, size_t code_stride, const float *normals,
                    size_t normal_stride, size_t count, npk_tally *tally) {
    if (!usable_codes(codec, codes, &code_stride, count) ||
        !usable_normals(normals, &normal_stride, count))
        return NPK_ERROR_ARGUMENT;
    npki_fp_state hosts = npki_fp_enter();
    if (count == 1)
        codec->pipeline.pack_one(&codec->plan, codes, normals, tally);
    else
        codec->pipeline.pack(&codec->plan, codes, code_stride, (const char *)normals, normal_stride,
                             count, tally);
    npki_fp_leave(hosts);
    return NPK_OK;
}

npk_status npk_unpack(const npk_codec *codec, float *normals, size_t normal_stride,
                      const void *codes, size_t code_stride, size_t count) {
    if (!usable_codes(codec, codes, &code_stride, count) ||
        !usable_normals(normals, &normal_stride, count))
        return NPK_ERROR_ARGUMENT;
    npki_fp_state hosts = npki_fp_enter();
    if (count == 1)
        codec->pipeline.unpack_one(&codec->plan, normals, codes);
    else
        codec->pipeline.unpack(&codec->plan, (char *)normals, normal_stride, codes, code_stride,
                               count);
    npki_fp_leave(hosts);
    return NPK_OK;
}

npk_status npk_encode(const npk_codec *codec, float *components, size_t component_stride,
                      const float *normals, size_t normal_stride, size_t count, npk_tally *tally) {
    if (!usable_components(codec, components, &component_stride, count) ||
        !usable_normals(normals, &normal_stride, count))
        return NPK_ERROR_ARGUMENT;
    npki_fp_state hosts = npki_fp_enter();
    codec->pipeline.encode(&codec->plan, (char *)components, component_stride,
                           (const char *)normals, normal_stride, count, tally);
    npki_fp_leave(hosts);
    return NPK_OK;
}

npk_status npk_decode(const npk_codec *codec, float *normals, size_t normal_stride,
                      const float *components, size_t component_stride, size_t count) {
    if (!usable_components(codec, components, &component_stride, count) ||
        !usable_normals(normals, &normal_stride, count))
        return NPK_ERROR_ARGUMENT;
    npki_fp_state hosts = npki_fp_enter();
    codec->pipeline.decode(&codec->plan, (char *)normals, normal_stride, (const char *)components,
                           component_stride, count);
    npki_fp_leave(hosts);
    return NPK_OK;
}
