/* The answer to what the user needs, from the rules of ranking.h. */
#ifndef NORMPACK_ADVICE_ADVICE_H
#define NORMPACK_ADVICE_ADVICE_H

#include "comparison.h"

/* Answers all->need. If that is more than a budget, each contender becomes its form for it. */
void advise(comparison *all);
bool has_recommendation(const comparison *all);
void free_advice(comparison *all);

/* The keys `need`, `recommended` and `nearest_miss`. */
json_t *verdict_json(const comparison *all);
void print_verdict(const comparison *all);

/* For the page: the ranking of every use, so that any question is a look-up. */
json_t *advice_json(const comparison *all);

#endif
