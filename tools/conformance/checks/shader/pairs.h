/* Questions for a program that runs a printed codec, and its answers. For each pair it gives one
 * back, with the code of the frame and the frame of the code. Without tangent bits, only the normal
 * counts. In a file, each form has one batch: a uint32_t count and that many pairs. */
#ifndef NORMPACK_CHECK_PAIRS_H
#define NORMPACK_CHECK_PAIRS_H

#include "agreement.h"

typedef struct {
    normal n;
    uint32_t code;
    normal t;
    float w;
} pair;

typedef struct {
    const npk_codec *codec;
    uint32_t tangent_bits; /* 0 for pack and unpack; else pack_frame and unpack_frame */
} printed_form;

/* The inputs of inputs.h, for the caller to free. */
pair *questions_for(printed_form form, const suite_settings *settings, size_t *count);

verdict judge_unpacked(agreement *total, printed_form form, const pair *asked, const pair *got,
                       size_t count);
/* That, and then the codes. */
verdict judge_pairs(agreement *total, printed_form form, const pair *asked, const pair *got,
                    size_t count);

void write_questions(FILE *questions, printed_form form, uint64_t seed);
/* Reads the next batch from both files. */
verdict judge_answers(agreement *total, FILE *questions, FILE *answers, printed_form form);

/* The C99 or C++ `main` of such a program, from stdin to stdout. Form N has the functions of the C
 * text, with the prefix formN_. */
void write_answering_main(FILE *source, const printed_form *forms, size_t count);

#endif
