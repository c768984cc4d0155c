/* The rules of the advice. For one purpose, the answers form a ranking on which the size never
 * falls and the largest error always does. Any budget, and any largest error, picks a winner. */
#ifndef NORMPACK_ADVICE_RANKING_H
#define NORMPACK_ADVICE_RANKING_H

#include "forms.h"

typedef struct {
    form *form;
    slot place;
} choice;

typedef struct {
    form_set *all;
    purpose purpose;
    ground ground;
    choice *choices; /* every form that suits, with those that win a near tie first */
    size_t count;
    bool is_covered;     /* by some choice. If not, size hardly tells in the largest error. */
    obstacle *obstacles; /* for each entry, the least that its forms have */
    choice unsuited;     /* the form that comes nearest, if none suits */
    obstacle nearest;
} ranking;

ranking ranking_for(form_set *all, purpose wanted);
void free_ranking(ranking *steps);

/* Measures it in full, if that is still to do. */
double largest_error_of(const ranking *steps, const choice *one);

/* The winners of exactly this size. The first works everywhere and wins near ties. Any others are
 * more accurate than that, and serve only a largest error that it misses. */
enum { MOST_WINNERS = 4 };
size_t winners_at(const ranking *steps, uint32_t bits, const choice *winners[MOST_WINNERS]);

/* Each gives the nearest winner if none qualifies, and NULL if there is no winner. */
const choice *best_within_bits(const ranking *steps, uint32_t budget);
const choice *smallest_within_error(const ranking *steps, double degrees);

/* An entry's best form of exactly this size: a winner, or else as judged by a sample. May be NULL.
 */
const choice *best_of_entry(const ranking *steps, size_t entry_index, uint32_t bits);

#endif
