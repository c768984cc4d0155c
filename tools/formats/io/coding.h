/* What a file's codes mean: the normals of a codec, or tangent frames over one. */
#ifndef NORMPACK_FORMATS_CODING_H
#define NORMPACK_FORMATS_CODING_H

#include <stdbool.h>

#include "input.h"

enum { MOST_TANGENT_BITS = 32 - 8 - 1 };

typedef struct {
    npk_codec *codec;
    npk_frame *frame;      /* NULL for normals alone */
    uint32_t tangent_bits; /* then 0 */
    bool uses_spare;       /* the codec's spare code stands for a zero or invalid normal */
} coding;

/* Takes over the codec. Stops if its frames would not fit in a code. */
coding open_coding(npk_codec *codec, uint32_t tangent_bits);
void close_coding(coding *codes);
/* Stops if the codes have no spare one. */
void use_spare_code(coding *codes);
/* The place of the first spare code among these, or `count` if there is none. */
size_t find_spare_code(const coding *how, const void *codes, size_t count);

/* In each of its items. */
static inline size_t floats_of(const coding *codes) {
    return codes->tangent_bits ? FRAME_FLOATS : NORMAL_FLOATS;
}

size_t code_size_of(const coding *codes);
bool is_same_coding(const coding *a, const coding *b);

/* Items are normals or frames, and codes lie as in a raw file. */
void pack_items(const coding *how, void *codes, const void *items, size_t count, npk_tally *tally);
void unpack_items(const coding *how, void *items, const void *codes, size_t count);

/* Mirrors items in y. A frame's w changes too, so that its bitangent is mirrored with the rest. */
void flip_items(void *items, size_t count, bool are_frames);

#endif
