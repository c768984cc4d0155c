/* The rules of the advice. For one purpose, the answers form a ladder on which the size never falls
 * and the largest error always does. Any budget, and any largest error, picks a rung. */
#ifndef NORMPACK_REPORT_LADDER_H
#define NORMPACK_REPORT_LADDER_H

#include "forms.h"

typedef struct {
    form *form;
    housing place;
} choice;

typedef struct {
    repertoire *all;
    purpose purpose;
    ground ground;
    choice *choices; /* every form that suits, with those that win a near tie first */
    size_t count;
    bool is_covered;     /* by some choice. If not, size hardly tells in the largest error. */
    obstacle *obstacles; /* for each entry, the least that its forms have */
    choice unsuited;     /* the form that comes nearest, if none suits */
    obstacle nearest;
} ladder;

ladder ladder_for(repertoire *all, purpose wanted);
void free_ladder(ladder *steps);

/* Measures it in full, if that is still to do. */
double largest_error_of(const ladder *steps, const choice *one);

/* The rungs of exactly this size. The first works everywhere and wins near ties. Any others are
 * more accurate than that, and serve only a largest error that it misses. */
enum { MOST_RUNGS = 4 };
size_t rungs_at(const ladder *steps, uint32_t bits, const choice *rungs[MOST_RUNGS]);

/* Each gives the nearest rung if none qualifies, and NULL if there is no rung. */
const choice *best_within_bits(const ladder *steps, uint32_t budget);
const choice *smallest_within_error(const ladder *steps, double degrees);

/* An entry's best form of exactly this size: a rung, or else as judged by a sample. May be NULL. */
const choice *best_of_entry(const ladder *steps, size_t entry_index, uint32_t bits);

#endif
