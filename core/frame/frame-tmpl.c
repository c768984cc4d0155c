/* Takes blocks of normals through the codec's pipeline, and adds their tangents. Compiled once for
 * each instruction set. */
#include <core/pipeline/codes.h>

#include "formula.h"
#include "kernels.h"

/* The last few frames, padded to a whole group. */
typedef struct {
    float normals[NPKI_GROUP][3], tangents[NPKI_GROUP][4];
} staged_tail;

static void copy_items(void *to, size_t to_stride, const void *from, size_t from_stride,
                       size_t size, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy((char *)to + i * to_stride, (const char *)from + i * from_stride, size);
}

SIMD_INLINE npki_frame_buffers advanced(const npki_frame_buffers *buffers, size_t count) {
    npki_frame_buffers b = *buffers;
    b.codes += count * b.code_stride;
    b.normals += count * b.normal_stride;
    b.tangents += count * b.tangent_stride;
    return b;
}

SIMD_INLINE v3 mirrored(v3 a, uint32_t mirror) { return to_codec_frame(a, 2, mirror); }

/* For the usual facing, the loops are compiled with this constant. */
static const npki_frame_turn no_turn = {.axis = 2};

SIMD_INLINE bool is_turned(npki_frame_turn turn) {
    return turn.axis != 2 || turn.mirror || turn.pole_mirror;
}

/* A block on its way to codes. Each stage is a short loop, which processors overlap best. */
typedef struct {
    planes vectors; /* the normals, then their tangents, then those in the basis and their slopes */
    planes decoded;
    code_block codes, signs;
} packing;

SIMD_INLINE void load_tangents_as(npki_frame_turn turn, packing *block, const char *from,
                                  size_t stride, size_t count, npk_tally *tally, uint64_t first) {
    for (size_t i = 0; i < count; i += LANES) {
        v4 given = v4_load(from + i * stride, stride);
        given.xyz = to_codec_frame(given.xyz, turn.axis, turn.mirror);
        vf along2;
        v3 t = across(planes_load(&block->vectors, i), given.xyz, &along2);
        if (RARELY(vm_bits(is_usual(given, along2)) != (1u << LANES) - 1)) {
            vm valid;
            t = guarded_across(planes_load(&block->vectors, i), given, &valid);
            if (tally) /* where npk_invalid_tangents looks */
                note_lanes(&tally->reserved[0], &tally->reserved[1], first + i, vm_not(valid));
        }
        planes_store(&block->vectors, i, t);
        vu_store(block->signs.at + i, vf_bits(given.w));
    }
    for (size_t i = 0; i < count; i += LANES) {
        const v3 p = in_basis(mirrored(planes_load(&block->decoded, i), turn.pole_mirror),
                              mirrored(planes_load(&block->vectors, i), turn.pole_mirror));
        planes_store(&block->vectors, i, (v3){p.x, p.y, slope_to_diagonal(p)});
    }
}

/* The tally has counted this block's normals already. */
static void load_tangents(const npk_frame *frame, packing *block, const char *from, size_t stride,
                          size_t count, npk_tally *tally) {
    const uint64_t first = tally ? tally->count - count : 0;
    staged_tail tail;
    if (count % NPKI_GROUP) {
        static const float valid_for_any_axis[] = {1, 1, 1, 1};
        copy_items(tail.tangents, TANGENT_SIZE, valid_for_any_axis, 0, TANGENT_SIZE, NPKI_GROUP);
        copy_items(tail.tangents, TANGENT_SIZE, from, stride, TANGENT_SIZE, count);
        from = (const char *)tail.tangents;
        stride = TANGENT_SIZE;
    }
    if (is_turned(frame->turn))
        load_tangents_as(frame->turn, block, from, stride, padded(count), tally, first);
    else
        load_tangents_as(no_turn, block, from, stride, padded(count), tally, first);
}

static void write_words(const npk_frame *frame, char *words, const packing *block, size_t count) {
    const uint32_t steps = 1u << frame->angle_bits, shift = frame->angle_shift;
    for (size_t i = 0; i < count; i += LANES) {
        const v3 p = planes_load(&block->vectors, i);
        /* An invalid tangent's NaN rounds to 0. */
        const vu angle = (vu)vf_round(turns_of(p, p.z) * (float)steps) & (steps - 1);
        const vu sign =
            vu_select(vf_negative(vf_load(block->signs.at + i)), vu_splat(steps), vu_splat(0));
        const vu word = vu_load(block->codes.at + i) | (angle | sign) << vu_splat(shift);
        memcpy(words + 4 * i, &word, sizeof word);
    }
}

SIMD_INLINE bool has_tight_words(const npk_frame *frame, size_t stride, size_t count) {
    return frame->code_size == 4 && stride == 4 && count % NPKI_GROUP == 0;
}

static void pack(const npk_frame *frame, const npki_frame_buffers *buffers, size_t total,
                 npk_tally *tally) {
    const npk_codec *codec = frame->codec;
    packing block;
    for (size_t done = 0, count; done < total; done += count) {
        const npki_frame_buffers b = advanced(buffers, done);
        count = codec->pipeline.pack_block(&codec->plan, &block.codes, &block.vectors, b.normals,
                                           b.normal_stride, total - done, tally);
        codec->pipeline.unpack_block(&codec->plan, &block.decoded, block.codes.at, padded(count));
        load_tangents(frame, &block, b.tangents, b.tangent_stride, count, tally);
        const bool direct = has_tight_words(frame, b.code_stride, count);
        write_words(frame, direct ? b.codes : (char *)block.codes.at, &block, padded(count));
        if (!direct)
            store_codes(b.codes, b.code_stride, frame->code_size, &block.codes, count);
    }
}

/* A block on its way from codes. */
typedef struct {
    planes normals, in_basis;
} unpacking;

static void read_words(const npk_frame *frame, unpacking *block, const char *words, size_t count) {
    const uint32_t unused = 31 - frame->angle_shift - frame->angle_bits;
    const uint32_t top_bits = UINT32_MAX << (32 - frame->angle_bits);
    for (size_t i = 0; i < count; i += LANES) {
        const vu word = vu_load(words + 4 * i) << vu_splat(unused);
        const v3 p = direction_of((word + word) & top_bits);
        planes_store(&block->in_basis, i, (v3){p.x, p.y, vf_flip(vf_splat(1), word & SIGN_BIT)});
    }
}

SIMD_INLINE void store_frames_as(npki_frame_turn turn, bool tight, npki_frame_buffers to,
                                 const unpacking *block, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        const v3 n = planes_load(&block->normals, i), p = planes_load(&block->in_basis, i);
        const v3 t = from_basis(mirrored(n, turn.pole_mirror), p.x, p.y);
        const v3 normal = to_host_frame(n, turn.axis, turn.mirror);
        if (tight)
            v3_store_tight((float *)to.normals + 3 * i, normal, false);
        else
            v3_store_strided(to.normals + i * to.normal_stride, to.normal_stride, normal);
        v4_store(to.tangents + i * to.tangent_stride, to.tangent_stride,
                 (v4){to_host_frame(t, turn.axis, turn.mirror ^ turn.pole_mirror), p.z});
    }
}

static void store_frames(const npk_frame *frame, const npki_frame_buffers *to,
                         const unpacking *block, size_t count) {
    const bool tight = to->normal_stride == NORMAL_SIZE;
    if (tight && !is_turned(frame->turn))
        store_frames_as(no_turn, true, *to, block, count);
    else
        store_frames_as(frame->turn, tight, *to, block, count);
}

static void store_tail(const npk_frame *frame, const npki_frame_buffers *to, const unpacking *block,
                       size_t count) {
    staged_tail tail;
    const npki_frame_buffers staged = {.normals = (char *)tail.normals,
                                       .tangents = (char *)tail.tangents,
                                       .normal_stride = NORMAL_SIZE,
                                       .tangent_stride = TANGENT_SIZE};
    store_frames(frame, &staged, block, NPKI_GROUP);
    copy_items(to->normals, to->normal_stride, tail.normals, NORMAL_SIZE, NORMAL_SIZE, count);
    copy_items(to->tangents, to->tangent_stride, tail.tangents, TANGENT_SIZE, TANGENT_SIZE, count);
}

static void unpack(const npk_frame *frame, const npki_frame_buffers *buffers, size_t total) {
    const npk_codec *codec = frame->codec;
    unpacking block;
    code_block staged;
    for (size_t done = 0, count; done < total; done += count) {
        const npki_frame_buffers b = advanced(buffers, done);
        count = next_count(total - done);
        const bool direct = has_tight_words(frame, b.code_stride, count);
        const char *words = direct ? b.codes : (const char *)staged.at;
        if (!direct)
            load_codes(&staged, b.codes, b.code_stride, frame->code_size, UINT32_MAX, count);
        codec->pipeline.unpack_block(&codec->plan, &block.normals, words, padded(count));
        read_words(frame, &block, words, padded(count));
        (count % NPKI_GROUP ? store_tail : store_frames)(frame, &b, &block, count);
    }
}

const npki_frame_kernels SIMD_NAME(npki_frame_kernels) = {SIMD_ISA, pack, unpack};
