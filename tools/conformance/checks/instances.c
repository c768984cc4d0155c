/* Codecs that are open together must not disturb each other. */
#include "checks.h"

#include <malloc.h>
#include <stdlib.h>

#include <tools/conformance/support/answers.h>

typedef struct {
    const subject *tested;
    size_t count;
    answer_sheet *alone; /* each from a process that opened nothing else */
    npk_codec **codecs;
    verdict result;
} company;

static void ask(company *all, size_t which, const char *when) {
    if (!all->codecs[which] || !all->alone[which].has_opened || all->result.outcome != PASSED)
        return;
    answer got[PART];
    answer_all(all->codecs[which], got, questions(all->tested), PART, PART);
    const verdict found =
        compare_answers(got, all->alone[which].at, questions(all->tested), PART, when);
    if (found.outcome != PASSED)
        all->result = verdict_of(FAILED,
                                 "instances share something, such as a static variable or a table; "
                                 "keep it in the state. With %s, %s as it gives alone",
                                 options_in(all->tested->forms[which]), found.message);
}

static void ask_each(company *all, const char *when) {
    for (size_t i = 0; i < all->count; i++)
        ask(all, i, when);
    still_working();
}

static void open_one(company *all, size_t which) {
    all->codecs[which] = open_form(all->tested, all->tested->forms[which]);
    if (!all->codecs[which] && all->alone[which].has_opened && all->result.outcome == PASSED)
        all->result =
            verdict_of(FAILED, "instances share something: %s opens alone, but not beside others",
                       options_in(all->tested->forms[which]));
}

static void close_every(company *all, size_t step) {
    for (size_t i = 0; i < all->count; i += step) {
        npk_codec_close(all->codecs[i]);
        all->codecs[i] = NULL;
    }
}

static void mingle(company *all) {
    for (size_t i = 0; i < all->count; i++) {
        open_one(all, i);
        ask(all, i, "opened after other forms");
        ask(all, 0, "once other forms were opened");
    }
    ask_each(all, "once other forms were opened");
    close_every(all, 2);
    ask_each(all, "once other forms were closed");
    for (size_t i = all->count; i--;)
        if (i % 2 == 0)
            open_one(all, i);
    ask_each(all, "once other forms were closed and opened again");
    npk_codec_close(open_form(all->tested, *all->tested->forms));
    ask_each(all, "once another instance was opened and closed");
}

verdict check_instances(subject *tested) {
    if (tested->settings->in_process)
        return verdict_of(SKIPPED, "this needs child processes");
    company all = {.tested = tested, .count = forms_to_try(tested, 3)};
    all.alone = allocate(all.count, sizeof *all.alone);
    all.codecs = allocate(all.count, sizeof(npk_codec *));
    all.result =
        verdict_of(PASSED, "%zu forms, open together, each give what they give alone", all.count);
    for (size_t i = 0; i < all.count && all.result.outcome == PASSED; i++) {
        const child_end end = answer_elsewhere(
            &all.alone[i], &(second_process){tested, tested->forms + i, .count = 1});
        if (*end.death)
            all.result = verdict_of(CRASHED, "the plugin %s", end.death);
    }
    mallopt(M_PERTURB, 0xBE); /* so that a freed table does not go on working */
    if (all.result.outcome == PASSED)
        mingle(&all);
    if (all.result.outcome == PASSED) /* otherwise closing might crash, and hide the cause */
        close_every(&all, 1);
    free(all.codecs);
    free(all.alone);
    return all.result;
}
