#include "blame.h"

#include <stdlib.h>
#include <string.h>

#include <tools/conformance/checks/checks.h>

static const check opening_checks[] = {{.name = "load"},
                                       {.name = "load-state", .stands_alone = true},
                                       {.name = "exports", .stands_alone = true},
                                       {.name = "imports", .stands_alone = true},
                                       {.name = "open"},
                                       {0}};
static const check closing_checks[] = {
    {.name = "close"}, {.name = "quiet", .stands_alone = true}, {0}};

const check *check_at(const suite_settings *settings, size_t rank) {
    const bool frames = settings->tangent_bits;
    const check *const tables[] = {opening_checks,
                                   suite_checks,
                                   settings->more_checks,
                                   frames ? frame_checks : NULL,
                                   frames ? settings->more_frame_checks : NULL,
                                   closing_checks};
    for (size_t table = 0; table < COUNT_OF(tables); table++)
        for (const check *which = tables[table]; which && which->name; which++)
            if (rank-- == 0)
                return which;
    return NULL;
}

size_t rank_of(const suite_settings *settings, const char *name) {
    size_t rank = 0;
    while (check_at(settings, rank + 1) && strcmp(check_at(settings, rank)->name, name) != 0)
        rank++;
    return rank;
}

verdict wait_for_mending(const failures *so_far, const suite_settings *settings, size_t rank) {
    if (so_far->has_failed[rank])
        return verdict_of(SKIPPED, "mend the first form that fails this");
    if (so_far->has_cause && so_far->cause < rank && !check_at(settings, rank)->stands_alone)
        return verdict_of(SKIPPED, "mend %s first", check_at(settings, so_far->cause)->name);
    return (verdict){.outcome = PASSED};
}

void note_outcome(failures *so_far, const suite_settings *settings, size_t rank, outcome found) {
    so_far->has_failed[rank] |= found >= FAILED;
    if (found >= FAILED && (found == CRASHED || !check_at(settings, rank)->stands_alone) &&
        (!so_far->has_cause || rank < so_far->cause)) {
        so_far->has_cause = true;
        so_far->cause = rank;
    }
}

static int compare_results(const void *a, const void *b) {
    const ranked_result *one = a, *other = b;
    if (one->place != other->place)
        return one->place < other->place ? -1 : 1;
    return (one->rank > other->rank) - (one->rank < other->rank);
}

void assign_blame(ranked_result *results, size_t count, const suite_settings *settings) {
    qsort(results, count, sizeof *results, compare_results);
    failures so_far = {0};
    for (ranked_result *next = results; next < results + count; next++) {
        const verdict waiting = wait_for_mending(&so_far, settings, next->rank);
        if (waiting.outcome == SKIPPED)
            next->result.verdict = waiting;
        note_outcome(&so_far, settings, next->rank, next->result.verdict.outcome);
    }
    /* A later form may have shown an earlier cause. */
    bool has_warned[MOST_CHECKS] = {false};
    for (ranked_result *next = results; next < results + count; next++) {
        verdict *found = &next->result.verdict;
        const bool may_be_echo =
            found->outcome == CRASHED ||
            (found->outcome == FAILED && !check_at(settings, next->rank)->stands_alone);
        if (may_be_echo && so_far.cause < next->rank)
            *found = verdict_of(SKIPPED, "mend %s first", check_at(settings, so_far.cause)->name);
        if (found->outcome == WARNED && settings->strict && !has_warned[next->rank]) {
            has_warned[next->rank] = true;
            found->outcome = FAILED;
        }
    }
}
