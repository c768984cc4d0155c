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

typedef struct {
    bool has_opened;
    char variable[64]; /* the last of the environment that the plugin asked for */
    answer at[PART];
} answer_sheet;

typedef struct {
    const subject *tested;
    char *const *forms;
    size_t count;
    void (*prepare)(const void *how); /* before the plugin is loaded; may be NULL */
    const void *how;
} second_process;

/* Fills in a sheet for each form, in a child process. */
child_end answer_elsewhere(answer_sheet *sheets, const second_process *asked);

/* How many of the subject's forms to go through: all, or with a slow open at most `few`. */
size_t forms_to_try(const subject *tested, size_t few);

#endif
