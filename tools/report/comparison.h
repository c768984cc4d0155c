/* Codecs measured side by side on one dataset, and the ways to present that. */
#ifndef NORMPACK_REPORT_COMPARISON_H
#define NORMPACK_REPORT_COMPARISON_H

#include <tools/base/text.h>

#include "lineup.h"

typedef struct {
    dataset data;
    camera eye; /* of the scene */
    lineup field;
} comparison;

/* Measures each contender, and sorts them: by class, then by mean error. */
void run_comparison(comparison *all);

/* Contenders of one class compete for the same room: the budget, or else their whole bytes. */
uint32_t class_bits(const lineup *field, const contender *one);
/* The class to recommend from: the budget, or else the one with the most contenders. */
uint32_t main_class_bits(const lineup *field);
/* The largest error over the least that any codec of that size can have on the whole sphere. */
double bound_ratio(const contender *one);

json_t *comparison_json(const comparison *all);
void print_table(const comparison *all);

#endif
