/* Takes blocks of normals through the codec's pipeline, and adds their tangents. Compiled once for
 * each instruction set. */
#include <core/pipeline/codes.h>

#include "formula.h"
#include "kernels.h"

/* A tail, padded to a whole group. */
typedef struct {
    float normals[NPKI_GROUP][3], tangents[NPKI_GROUP][4];
} staged_tail;

static void copy_items(void *to, size_t to_stride, const void *from, size_t from_stride,
                       size_t size, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy((char *)to + i * to_stride, (const char *)from + i * from_stride, size);
}

SIMD_INLINE v3 mirrored(v3 a, uint32_t mirror) { return to_codec_frame(a, 2, mirror); }

/* Replaces each normal by its tangent's part at right angles to it, and adds the signs. */
SIMD_INLINE void load_tangents_as(const npk_frame *frame, bool turned, planes *vectors,
                                  code_block *signs, const char *from, size_t stride, size_t count,
                                  npk_tally *tally, uint64_t first) {
    const uint32_t axis = frame->codec->plan.axis, mirror = frame->codec->plan.mirror;
    const uint32_t sign = 1u << (frame->format.angle_shift + frame->format.angle_bits);
    const uint32_t least_length2 = 0x12800000, length2_span = 0x5A000000; /* 2^-90 to 2^90 */
    for (size_t i = 0; i < count; i += LANES) {
        const v4 given = v4_load(from + i * stride, stride);
        const v3 n = planes_load(vectors, i);
        v3 t = turned ? to_codec_frame(given.xyz, axis, mirror) : given.xyz;
        vf length2 = v3_length2(t) + given.w * 0.0f;
        v3 p = across(n, t);
        vm valid = vf_less(length2, v3_length2(p) * 0x1p32f);
        vm usual = vm_and(valid, vu_less(vf_bits(length2) - least_length2, vu_splat(length2_span)));
        if (__builtin_expect(vm_bits(vm_not(usual)) != 0, 0)) {
            t = mended(t, 0, true, &valid);
            p = across(n, t);
            valid = vf_less(v3_length2(t) + given.w * 0.0f, v3_length2(p) * 0x1p32f);
            p = v3_select(valid, p, (v3){vf_splat(0), vf_splat(0), vf_splat(0)});
            if (tally)
                note_lanes(&tally->invalid_tangents, &tally->first_invalid_tangent, first + i,
                           vm_not(valid));
        }
        planes_store(vectors, i, p);
        vu_store(signs->at + i, vu_load(signs->at + i) |
                                    vu_select(vf_negative(given.w), vu_splat(sign), vu_splat(0)));
    }
}

static void load_tangents(const npk_frame *frame, planes *vectors, code_block *codes,
                          const char *from, size_t stride, size_t count, npk_tally *tally) {
    const uint64_t first = tally ? tally->count - count : 0;
    staged_tail tail;
    if (count % NPKI_GROUP) {
        for (size_t i = count; i < NPKI_GROUP; i++) /* valid beside any axis */
            memcpy(tail.tangents[i], (const float[]){1, 1, 1, 1}, TANGENT_SIZE);
        copy_items(tail.tangents, TANGENT_SIZE, from, stride, TANGENT_SIZE, count);
        from = (const char *)tail.tangents;
        stride = TANGENT_SIZE;
    }
    if (frame->codec->plan.turned || stride != TANGENT_SIZE)
        load_tangents_as(frame, true, vectors, codes, from, stride, padded(count), tally, first);
    else
        load_tangents_as(frame, false, vectors, codes, from, TANGENT_SIZE, padded(count), tally,
                         first);
}

static void add_angles(npki_frame_format format, code_block *codes, const planes *normals,
                       planes *tangents, size_t count) {
    const float steps = (float)(1u << format.angle_bits);
    const uint32_t mask = (1u << format.angle_bits) - 1;
    for (size_t i = 0; i < count; i += LANES) {
        const v3 p = in_basis(mirrored(planes_load(normals, i), format.pole_mirror),
                              mirrored(planes_load(tangents, i), format.pole_mirror));
        vf_store(tangents->at[0] + i, p.x);
        vf_store(tangents->at[1] + i, p.y);
    }
    for (size_t i = 0; i < count; i += LANES) {
        const vf turn = angle_of(vf_load(tangents->at[0] + i), vf_load(tangents->at[1] + i));
        const vu step = (vu)vf_round(turn * steps) & mask;
        vu_store(codes->at + i, vu_load(codes->at + i) | step << vu_splat(format.angle_shift));
    }
}

static void pack(const npk_frame *frame, const npki_frame_buffers *b, size_t total,
                 npk_tally *tally) {
    const npk_codec *codec = frame->codec;
    planes vectors, decoded;
    code_block codes;
    for (size_t done = 0, count; done < total; done += count) {
        count = codec->pipeline.pack_block(&codec->plan, &codes, &vectors,
                                           b->normals + done * b->normal_stride, b->normal_stride,
                                           total - done, tally);
        codec->pipeline.unpack_block(&codec->plan, &decoded, codes.at, padded(count));
        load_tangents(frame, &vectors, &codes, b->tangents + done * b->tangent_stride,
                      b->tangent_stride, count, tally);
        add_angles(frame->format, &codes, &decoded, &vectors, padded(count));
        store_codes(b->codes + done * b->code_stride, b->code_stride, frame->code_size, &codes,
                    count);
    }
}

static void read_angles(npki_frame_format format, planes *directions, const char *codes,
                        size_t count) {
    const uint32_t mask = (1u << format.angle_bits) - 1;
    const float step = 1 / (float)(1u << format.angle_bits);
    for (size_t i = 0; i < count; i += LANES) {
        const vu above = vu_load(codes + 4 * i) >> vu_splat(format.angle_shift);
        const v3 direction = angle_direction(vf_from_int((vi)(above & mask)) * step);
        const vf w = vf_flip(vf_splat(1), above << vu_splat(31 - format.angle_bits) & SIGN_BIT);
        planes_store(directions, i, (v3){direction.x, direction.y, w});
    }
}

SIMD_INLINE void store_frames_as(const npk_frame *frame, bool plain, npki_frame_buffers to,
                                 const planes *normals, const planes *directions, size_t count) {
    const uint32_t axis = plain ? 2 : frame->codec->plan.axis;
    const uint32_t mirror = plain ? 0 : frame->codec->plan.mirror;
    const uint32_t pole_mirror = plain ? 0 : frame->format.pole_mirror;
    const size_t normal_stride = plain ? NORMAL_SIZE : to.normal_stride;
    const size_t tangent_stride = plain ? TANGENT_SIZE : to.tangent_stride;
    for (size_t i = 0; i < count; i += LANES) {
        const v3 n = planes_load(normals, i), direction = planes_load(directions, i);
        const v3 t = tangent_at(mirrored(n, pole_mirror), direction.x, direction.y);
        if (normal_stride == NORMAL_SIZE)
            v3_store_tight((float *)to.normals + 3 * i, to_host_frame(n, axis, mirror), false);
        else
            v3_store_strided(to.normals + i * normal_stride, normal_stride,
                             to_host_frame(n, axis, mirror));
        v4_store(to.tangents + i * tangent_stride, tangent_stride,
                 (v4){to_host_frame(t, axis, mirror ^ pole_mirror), direction.z});
    }
}

static void store_frames(const npk_frame *frame, npki_frame_buffers to, const planes *normals,
                         const planes *directions, size_t count) {
    if (!frame->codec->plan.turned && !frame->format.pole_mirror &&
        to.normal_stride == NORMAL_SIZE && to.tangent_stride == TANGENT_SIZE)
        store_frames_as(frame, true, to, normals, directions, count);
    else
        store_frames_as(frame, false, to, normals, directions, count);
}

static void store_tail(const npk_frame *frame, npki_frame_buffers to, const planes *normals,
                       const planes *directions, size_t count) {
    staged_tail tail;
    store_frames(frame,
                 (npki_frame_buffers){.normals = (char *)tail.normals,
                                      .tangents = (char *)tail.tangents,
                                      .normal_stride = NORMAL_SIZE,
                                      .tangent_stride = TANGENT_SIZE},
                 normals, directions, NPKI_GROUP);
    copy_items(to.normals, to.normal_stride, tail.normals, NORMAL_SIZE, NORMAL_SIZE, count);
    copy_items(to.tangents, to.tangent_stride, tail.tangents, TANGENT_SIZE, TANGENT_SIZE, count);
}

static void unpack(const npk_frame *frame, const npki_frame_buffers *buffers, size_t total) {
    const npk_codec *codec = frame->codec;
    planes normals, directions;
    code_block staged;
    for (size_t done = 0, count; done < total; done += count) {
        npki_frame_buffers b = *buffers;
        b.codes += done * b.code_stride;
        b.normals += done * b.normal_stride;
        b.tangents += done * b.tangent_stride;
        count = next_count(total - done);
        if (frame->code_size != 4 || b.code_stride != 4 || count % NPKI_GROUP) {
            load_codes(&staged, b.codes, b.code_stride, frame->code_size, UINT32_MAX, count);
            b.codes = (char *)staged.at;
        }
        codec->pipeline.unpack_block(&codec->plan, &normals, b.codes, padded(count));
        read_angles(frame->format, &directions, b.codes, padded(count));
        (count % NPKI_GROUP ? store_tail : store_frames)(frame, b, &normals, &directions, count);
    }
}

const npki_frame_kernels SIMD_NAME(npki_frame_kernels) = {SIMD_ISA, pack, unpack};
