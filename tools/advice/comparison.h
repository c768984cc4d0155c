/* Codecs measured side by side on one dataset, and the ways to present that. */
#ifndef NORMPACK_ADVICE_COMPARISON_H
#define NORMPACK_ADVICE_COMPARISON_H

#include <tools/base/text.h>

#include "lineup.h"

/* What the user asks for, beside the lineup's budget. */
typedef struct {
    purpose purpose;
    bool states_use;  /* if not, the use is USE_ANY, and the input may suggest another */
    double max_error; /* in degrees; infinite if there is no limit */
} need;

static inline bool is_stated(const need *asked) {
    return asked->states_use || asked->purpose.blend || isfinite(asked->max_error);
}

typedef struct verdict verdict;

typedef struct {
    dataset data;
    char **read_flags; /* the words with which `pack` reads the file alike; may be NULL */
    camera eye;        /* of the scene */
    lineup field;
    need need;
    verdict *verdict;
} comparison;

/* Turns the contenders, answers the need, measures them, and sorts them: by class, then by mean
 * error, with those that do not suit last. */
void run_comparison(comparison *all);
void free_comparison(comparison *all);

/* Contenders of one class compete for the same room: the budget, or else their whole bytes. */
uint32_t class_bits(const lineup *field, const contender *one);
/* The class to recommend from: the budget, or else the one with the most contenders. */
uint32_t main_class_bits(const lineup *field);
/* The largest error over the least that any codec of that size can have on the whole sphere. */
double bound_ratio(const contender *one);

json_t *comparison_json(const comparison *all);
void print_table(const comparison *all);

#endif
