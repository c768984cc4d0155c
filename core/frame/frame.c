/* The calls of frame.h: checking their arguments, and the floating-point state around a batch. */
#include <kit/simd/simd.h>

#include <stdlib.h>

#include <core/os/fpstate.h>
#include <core/pipeline/buffers.h>
#include <core/registry/text.h>
#include <kit/layout.h>

#include "kernels.h"

#define DECLARE(name, isa) extern const npki_frame_kernels name##_##isa;
#define ADDRESS(name, isa) &name##_##isa,
SIMD_VARIANTS(DECLARE, npki_frame_kernels)

static const npki_frame_kernels *kernels_for(uint32_t isa) {
    static const npki_frame_kernels *const built[] = {SIMD_VARIANTS(ADDRESS, npki_frame_kernels)};
    size_t i = 0;
    while (i + 1 < sizeof built / sizeof(void *) && built[i]->isa != isa)
        i++;
    return built[i];
}

static npk_status check_fit(const npk_codec *codec, uint32_t span, uint32_t tangent_bits,
                            npk_error *error) {
    if (span + NPK_TANGENT_BITS_MIN + 1 > 32)
        return npki_fail(error, NPK_ERROR_ARGUMENT,
                         "the codes of %s take %u bits, which leaves no room in 32 for a tangent "
                         "and its sign; use a codec whose codes take at most %d",
                         codec->spec, span, 31 - NPK_TANGENT_BITS_MIN);
    if (tangent_bits < NPK_TANGENT_BITS_MIN || tangent_bits > 31 - span)
        return npki_fail(error, NPK_ERROR_ARGUMENT,
                         "tangent bits must be from %d to %u, not %u: of a frame's 32 bits, the "
                         "codes of %s take %u and the sign takes 1",
                         NPK_TANGENT_BITS_MIN, 31 - span, tangent_bits, codec->spec, span);
    return NPK_OK;
}

npk_status npk_frame_open(npk_frame **frame, const npk_codec *codec, uint32_t tangent_bits,
                          npk_error *error) {
    if (frame)
        *frame = NULL;
    if (!frame || !codec)
        return npki_fail(error, NPK_ERROR_ARGUMENT, "frame and codec must not be NULL");
    const uint32_t span = code_span(&codec->instance, codec->request.bits);
    const npk_status status = check_fit(codec, span, tangent_bits, error);
    if (status != NPK_OK)
        return status;
    if ((*frame = malloc(sizeof **frame)) == NULL)
        return npki_out_of_memory(error);
    **frame = (npk_frame){
        .codec = codec,
        .kernels = kernels_for(codec->pipeline.isa),
        .turn = {codec->plan.axis, codec->plan.mirror, codec->scheme->facing < 0 ? SIGN_BIT : 0},
        .angle_shift = span,
        .angle_bits = tangent_bits,
        .code_size = (span + tangent_bits + 1 + 7) / 8};
    return NPK_OK;
}

void npk_frame_close(npk_frame *frame) { free(frame); }

size_t npk_frame_code_size(const npk_frame *frame) { return frame->code_size; }

static bool usable_buffers(const npk_frame *frame, npki_frame_buffers *b, size_t count) {
    return frame && usable(b->codes, &b->code_stride, frame->code_size, 1, count) &&
           usable(b->normals, &b->normal_stride, NORMAL_SIZE, sizeof(float), count) &&
           usable(b->tangents, &b->tangent_stride, TANGENT_SIZE, sizeof(float), count);
}

npk_status npk_frame_pack(const npk_frame *frame, void *codes, size_t code_stride,
                          const float *normals, size_t normal_stride, const float *tangents,
                          size_t tangent_stride, size_t count, npk_tally *tally) {
    npki_frame_buffers buffers = {codes,       (char *)normals, (char *)tangents,
                                  code_stride, normal_stride,   tangent_stride};
    if (!usable_buffers(frame, &buffers, count))
        return NPK_ERROR_ARGUMENT;
    npki_fp_state hosts = npki_fp_enter();
    frame->kernels->pack(frame, &buffers, count, tally);
    npki_fp_leave(hosts);
    return NPK_OK;
}

npk_status npk_frame_unpack(const npk_frame *frame, float *normals, size_t normal_stride,
                            float *tangents, size_t tangent_stride, const void *codes,
                            size_t code_stride, size_t count) {
    npki_frame_buffers buffers = {(char *)codes, (char *)normals, (char *)tangents,
                                  code_stride,   normal_stride,   tangent_stride};
    if (!usable_buffers(frame, &buffers, count))
        return NPK_ERROR_ARGUMENT;
    npki_fp_state hosts = npki_fp_enter();
    frame->kernels->unpack(frame, &buffers, count);
    npki_fp_leave(hosts);
    return NPK_OK;
}
