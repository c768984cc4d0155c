/* The same codes in any process. Each second process differs from the first in one way, so that a
 * difference names its cause. */
#include "checks.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <tools/conformance/support/answers.h>
#include <tools/conformance/support/world.h>

typedef enum { NOTHING, PROCESS, DATE, LOCALE, ENVIRONMENT } difference;

typedef struct {
    difference differs;
    const char *cause, *when;
    const char *value; /* of every variable of the environment */
    time_t later;
} variation;

enum { DAY = 24 * 60 * 60, SOME_DATE = 1700000000 };

static const variation variations[] = {
    {PROCESS, "the process, as through its id, an address, rand or memory that was never set",
     "in a second process", NULL, 0},
    {DATE, "the date or the time", "11 years later", NULL, 4103 * DAY + 47111},
    {DATE, "the date or the time", "57 years later", NULL, (time_t)20908 * DAY + 9002},
    {LOCALE, "the host's locale, as through atof, strtod or printf", "with a decimal comma", NULL,
     0},
    {ENVIRONMENT, "the environment", "set to 1", "1", 0},
    {ENVIRONMENT, "the environment", "set to 0.3", "0.3", 0},
    {ENVIRONMENT, "the environment", "set to 7", "7", 0},
    {ENVIRONMENT, "the environment", "set to 0", "0", 0},
    {ENVIRONMENT, "the environment", "unset", NULL, 0},
};

static void vary(const void *how) {
    const variation *wanted = how;
    stop_the_clock(SOME_DATE + wanted->later);
    if (wanted->differs == LOCALE && !use_decimal_comma())
        _Exit(EXIT_FAILURE);
    if (wanted->differs == PROCESS) {
        srand(54321);
        srand48(54321);
        mallopt(M_PERTURB, 0xBE);
        /* Moves the plugin and its memory to other addresses. */
        for (size_t size = 1 << 12; size < 1 << 24; size *= 3)
            (void)!mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        static void *volatile spacers[64];
        for (size_t i = 0; i < COUNT_OF(spacers); i++)
            spacers[i] = malloc(24 * i + 8);
    }
    watch_environment(wanted->differs != ENVIRONMENT, wanted->value);
}

static verdict compare_runs(const second_process *asked, const answer_sheet *first,
                            answer_sheet *second) {
    const variation *how = asked->how;
    const child_end end = answer_elsewhere(second, asked);
    const char *variable = how->differs == ENVIRONMENT ? first[asked->count - 1].variable : "";
    char when[120];
    snprintf(when, sizeof when, *variable ? "with %s %s" : "%s%s", variable, how->when);
    if (how->differs == LOCALE && strstr(end.death, "status 1"))
        return verdict_of(SKIPPED, "a locale with a decimal comma cannot be made here");
    /* A made-up value may be no fair input, so only other codes fail there. */
    const outcome if_lost = how->differs == ENVIRONMENT ? WARNED : FAILED;
    if (*end.death)
        return verdict_of(if_lost, "it depends on %s: %s, it %s", how->cause, when, end.death);
    for (size_t i = 0; i < asked->count; i++) {
        if (first[i].has_opened != second[i].has_opened)
            return verdict_of(if_lost, "it depends on %s: %s, %s %s", how->cause, when,
                              options_in(asked->forms[i]),
                              first[i].has_opened ? "is refused" : "opens");
        const verdict found = compare_sheets(asked->tested, &second[i], &first[i], when);
        if (found.outcome != PASSED)
            return verdict_of(FAILED, "its results depend on %s: %s (%s)", how->cause,
                              found.message, options_in(asked->forms[i]));
    }
    return verdict_of(PASSED,
                      "another process, date, locale and environment give the same results");
}

verdict check_repeatable(subject *tested) {
    if (tested->settings->in_process)
        return verdict_of(SKIPPED, "this needs child processes");
    second_process asked = {tested, tested->forms,   forms_to_try(tested, 1),
                            vary,   &(variation){0}, 1};
    answer_sheet *first = allocate(2 * asked.count, sizeof *first);
    const child_end end = answer_elsewhere(first, &asked);
    verdict result =
        *end.death ? verdict_of(CRASHED, "the plugin %s", end.death) : (verdict){.outcome = PASSED};
    for (size_t i = 0; i < COUNT_OF(variations) && result.outcome < FAILED; i++) {
        asked.how = &variations[i];
        if (variations[i].differs == ENVIRONMENT && !*first[asked.count - 1].variable)
            break;
        const verdict found = compare_runs(&asked, first, first + asked.count);
        if (found.outcome > PASSED || result.outcome == PASSED)
            result = found;
    }
    free(first);
    return result;
}
