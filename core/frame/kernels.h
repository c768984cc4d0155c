/* An open frame's insides, and its batch calls for one instruction set. */
#ifndef NORMPACK_FRAME_KERNELS_H
#define NORMPACK_FRAME_KERNELS_H

#include <core/pipeline/codec.h>
#include <normpack/frame.h>

enum { TANGENT_SIZE = 4 * sizeof(float) };

/* The host's buffers. Strides are never 0 here. Packing writes only the codes, and unpacking only
 * the rest. */
typedef struct {
    char *codes, *normals, *tangents;
    size_t code_stride, normal_stride, tangent_stride;
} npki_frame_buffers;

typedef struct {
    uint32_t isa;
    void (*pack)(const npk_frame *frame, const npki_frame_buffers *buffers, size_t count,
                 npk_tally *tally);
    void (*unpack)(const npk_frame *frame, const npki_frame_buffers *buffers, size_t count);
} npki_frame_kernels;

/* From the host's axes to the codec's, as in npki_plan; and from those to the formula's. */
typedef struct {
    uint32_t axis, mirror;
    uint32_t pole_mirror; /* the sign bit if the codec's own frame faces -z, or 0 */
} npki_frame_turn;

struct npk_frame {
    const npk_codec *codec;
    const npki_frame_kernels *kernels;
    npki_frame_turn turn;
    uint32_t angle_shift, angle_bits; /* the sign is next above the angle */
    uint32_t code_size;
};

#endif
