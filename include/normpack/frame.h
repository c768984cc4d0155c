/* Tangent frames: a normal, a tangent at right angles to it and a sign, in one code of up to 32
 * bits. They are glTF's NORMAL and TANGENT, so the bitangent is cross(normal, tangent.xyz) * w.
 *
 *     npk_frame *frame;
 *     if (npk_codec_open(&codec, registry, "hexband:bits=20", &error) != NPK_OK ||
 *         npk_frame_open(&frame, codec, 11, &error) != NPK_OK)
 *         return complain(error.message);
 *     npk_frame_pack(frame, codes, 0, v->normal, sizeof *v, v->tangent, sizeof *v, count, NULL);
 *
 * A code is, from its lowest bit: the codec's own code for the normal; the tangent's angle around
 * the decoded normal, in `tangent_bits` bits; and a bit that is set if w is negative. The codec's
 * part is `bits` wide, or reaches to the end of its highest field if that is further. Store
 * npk_codec_spec and `tangent_bits` beside the codes. docs/reference/frames.md gives the format in
 * full.
 *
 * What normpack.h says of threads, the floating-point state and batches holds here too. Over a
 * codec with NPK_CLAIM_SAME_BITS, codes and floats are the same everywhere. Valid C99 and C++.
 * Since 1.1.
 */
#ifndef NORMPACK_FRAME_H
#define NORMPACK_FRAME_H

#include "normpack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fewer could not hold the four quarter turns. */
#define NPK_TANGENT_BITS_MIN 2

typedef struct npk_frame npk_frame;

/* Works over any codec, which must stay open while frames are packed and unpacked. Fails with
 * NPK_ERROR_ARGUMENT if `tangent_bits` is below NPK_TANGENT_BITS_MIN, or if the three parts need
 * more than 32 bits; or with NPK_ERROR_MEMORY. On failure *frame is NULL. */
NPK_API npk_status npk_frame_open(npk_frame **frame, const npk_codec *codec, uint32_t tangent_bits,
                                  npk_error *error);

/* Before or after its codec. NULL does nothing. */
NPK_API void npk_frame_close(npk_frame *frame);

/* Bytes in one code: the fewest that hold its three parts, from 2 to 4. */
NPK_API size_t npk_frame_code_size(const npk_frame *frame);

/* A normal is three floats and a tangent four: x, y, z and w. A stride of 0 means 12 and 16 bytes.
 *
 * Normals are guarded and counted as by npk_pack. A tangent may have any length, and only its part
 * at right angles to the normal matters. Only whether w < 0 is kept of w, so 0 counts as 1.
 *
 * A tangent is invalid if its x, y and z are zero, if any of its four floats is NaN or infinite, or
 * if it is parallel to the normal: the sine of their angle is at most 2^-16. It gets the angle 0,
 * keeps its sign, and is counted in the tally. `tally` may be NULL. */
NPK_API npk_status npk_frame_pack(const npk_frame *frame, void *codes, size_t code_stride,
                                  const float *normals, size_t normal_stride, const float *tangents,
                                  size_t tangent_stride, size_t count, npk_tally *tally);

/* A tally's count of those, and the first one's index. They are not members by name, because hosts
 * of 1.0 initialize a tally member by member. */
static inline uint64_t npk_invalid_tangents(const npk_tally *tally) { return tally->reserved[0]; }
static inline uint64_t npk_first_invalid_tangent(const npk_tally *tally) {
    return tally->reserved[1];
}

/* Every code gives the normal that npk_unpack would, a tangent of unit length at right angles to it
 * (both to within 2e-6), and a w of exactly 1 or -1. Unused bits are ignored. Where the codec has
 * NPK_CLAIM_EXACT_AXES, a frame whose normal and tangent are axes comes back exactly. */
NPK_API npk_status npk_frame_unpack(const npk_frame *frame, float *normals, size_t normal_stride,
                                    float *tangents, size_t tangent_stride, const void *codes,
                                    size_t code_stride, size_t count);

#ifdef __cplusplus
}
#endif

#endif
