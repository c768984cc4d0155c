/* A codec's codes and decoded normals for some inputs, to hold against those of another run. */
#ifndef NORMPACK_CHECK_ANSWERS_H
#define NORMPACK_CHECK_ANSWERS_H

#include <tools/base/child.h>

#include "subject.h"

enum { PART = 1024 };

typedef struct {
    uint32_t code;
    normal decoded;
    bool kernels_differ; /* from the block functions, which gave the rest */
} answer;

/* PART normals: half random, half hard. */
const normal *questions(const subject *tested);
/* For up to PART normals, `batch` at a time. */
void answer_all(const npk_codec *codec, answer *answers, const normal *normals, size_t count,
                size_t batch);
/* A failure's message starts with `when`. */
verdict compare_answers(const answer *got, const answer *expected, const normal *normals,
                        size_t count, const char *when);

/* A hash of the codes of normals on their borders, and of what rare codes decode to. */
uint64_t fingerprint(const subject *tested, const npk_codec *codec);

typedef struct {
    bool has_opened, claims_same_bits;
    uint64_t fingerprint; /* if it was asked for */
    char variable[64];    /* the last of the environment that the plugin asked for */
    answer at[PART];
} answer_sheet;

/* `codec` may be NULL. */
void fill_sheet(answer_sheet *sheet, const subject *tested, const npk_codec *codec,
                bool wants_fingerprint);
/* As compare_answers, for two sheets of a form that has opened. */
verdict compare_sheets(const subject *tested, const answer_sheet *got, const answer_sheet *expected,
                       const char *when);

typedef struct {
    const subject *tested;
    char *const *forms;
    size_t count;
    void (*prepare)(const void *how); /* before the plugin is loaded; may be NULL */
    const void *how;
    size_t fingerprints; /* so many forms get one */
} second_process;

/* Fills in a sheet for each form, in a child process. */
child_end answer_elsewhere(answer_sheet *sheets, const second_process *asked);

/* How many of the subject's forms to go through: all, or with a slow open at most `few`. */
size_t forms_to_try(const subject *tested, size_t few);

#endif
