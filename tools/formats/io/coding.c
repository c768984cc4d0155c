#include "coding.h"

#include <string.h>

#include <tools/base/accuracy.h>
#include <tools/base/support.h>

coding open_coding(npk_codec *codec, uint32_t tangent_bits) {
    coding opened = {.codec = codec, .tangent_bits = tangent_bits};
    npk_error error;
    if (tangent_bits && npk_frame_open(&opened.frame, codec, tangent_bits, &error) != NPK_OK)
        stop("%s", error.message);
    return opened;
}

void close_coding(coding *codes) {
    npk_frame_close(codes->frame);
    npk_codec_close(codes->codec);
}

void use_spare_code(coding *codes) {
    if (codes->frame)
        stop("--spare is for normals alone: frames have no spare code");
    if (!npk_codec_spare_code(codes->codec, NULL))
        stop("%s has no spare code to mean \"no normal\"; every codec with storage=snorm has one",
             npk_codec_spec(codes->codec));
    codes->uses_spare = true;
}

size_t find_spare_code(const coding *how, const void *codes, size_t count) {
    uint32_t spare;
    if (how->frame || !npk_codec_spare_code(how->codec, &spare))
        return count;
    const size_t size = code_size_of(how);
    const uint32_t mask = layout_mask(how->codec);
    const uint8_t *bytes = codes;
    for (size_t i = 0; i < count; i++, bytes += size) {
        if ((uint8_t)(*bytes & mask) != (uint8_t)spare)
            continue;
        uint32_t code = 0;
        memcpy(&code, bytes, size);
        if ((code & mask) == spare)
            return i;
    }
    return count;
}

size_t code_size_of(const coding *codes) {
    return codes->frame ? npk_frame_code_size(codes->frame) : npk_codec_code_size(codes->codec);
}

bool is_same_coding(const coding *a, const coding *b) {
    return a->tangent_bits == b->tangent_bits &&
           strcmp(npk_codec_spec(a->codec), npk_codec_spec(b->codec)) == 0;
}

void pack_items(const coding *how, void *codes, const void *items, size_t count, npk_tally *tally) {
    const tangent_frame *frames = items;
    if (how->frame)
        npk_frame_pack(how->frame, codes, 0, &frames->n.x, sizeof *frames, &frames->t.x,
                       sizeof *frames, count, tally);
    else
        (how->uses_spare ? npk_pack_with_spare : npk_pack)(how->codec, codes, 0, items, 0, count,
                                                           tally);
}

void unpack_items(const coding *how, void *items, const void *codes, size_t count) {
    tangent_frame *frames = items;
    if (how->frame)
        npk_frame_unpack(how->frame, &frames->n.x, sizeof *frames, &frames->t.x, sizeof *frames,
                         codes, 0, count);
    else
        (how->uses_spare ? npk_unpack_with_spare : npk_unpack)(how->codec, items, 0, codes, 0,
                                                               count);
}

/* Never -0, which some folds tell from 0. */
static normal flipped(normal n) { return (normal){n.x, 0 - n.y, n.z}; }

void flip_items(void *items, size_t count, bool are_frames) {
    for (normal *n = items; !are_frames && count; n++, count--)
        *n = flipped(*n);
    for (tangent_frame *f = items; count; f++, count--)
        *f = (tangent_frame){flipped(f->n), flipped(f->t), f->w == 0 ? -1 : -f->w};
}
