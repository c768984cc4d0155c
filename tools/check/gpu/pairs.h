/* Holding a printed codec to the library when another program runs it. That program reads one
 * batch for each form: a uint32_t count and that many pairs. For each pair it writes one, with the
 * code of the normal and the normal of the code. */
#ifndef NORMPACK_CHECK_GPU_PAIRS_H
#define NORMPACK_CHECK_GPU_PAIRS_H

#include <tools/check/conformance.h>

typedef struct {
    normal normal;
    uint32_t code;
} pair;

/* The hard normals, invalid ones, and random ones of many lengths; every code of up to 16 bits,
 * or else those normals' codes and random ones. Half of the codes have unused bits set. */
void write_questions(FILE *questions, const npk_codec *codec, uint64_t seed);

typedef struct {
    size_t pairs, other_codes, other_normals; /* the last two: not the library's very bits */
    double largest_difference_deg;
} agreement;

/* Reads the next batch from both files, and adds it to `total`. Fails outside tolerance.h. */
verdict judge_answers(agreement *total, FILE *questions, FILE *answers, const npk_codec *codec);

/* The C99 or C++ `main` of such a program, from stdin to stdout. Form N is the functions
 * formN_pack and formN_unpack, as the C text has them. */
void write_answering_main(FILE *source, size_t forms);

#endif
