/* One bug, one failure. Checks are ranked from causes to effects, and the earliest to fail speaks
 * for those after it. Each check also fails for one form only. */
#ifndef NORMPACK_CHECK_BLAME_H
#define NORMPACK_CHECK_BLAME_H

#include "runner.h"

/* All the checks in order, and then NULL. The runner's own have no `run`. */
const check *check_at(const suite_settings *settings, size_t rank);
size_t rank_of(const suite_settings *settings, const char *name);

enum { MOST_CHECKS = 96 };

/* Zero it first. */
typedef struct {
    bool has_failed[MOST_CHECKS];
    bool has_cause;
    size_t cause; /* a rank */
} failures;

/* A skip that says which failure this check waits for; otherwise a pass. */
verdict wait_for_mending(const failures *so_far, const suite_settings *settings, size_t rank);
void note_outcome(failures *so_far, const suite_settings *settings, size_t rank, outcome found);

typedef struct {
    check_result result;
    size_t place, rank;
} ranked_result;

/* Sorts one codec's results by form and rank, and turns each echo into a skip. The outcome does not
 * depend on how the forms were shared out. */
void assign_blame(ranked_result *results, size_t count, const suite_settings *settings);

#endif
