/* A form's errors, cost and size. There are hundreds of forms, so each figure is worked out only
 * when a question needs it, and a largest error only until it rules the form out. */
#ifndef NORMPACK_ADVICE_FORM_FIGURES_H
#define NORMPACK_ADVICE_FORM_FIGURES_H

#include "forms.h"

/* Doubles what is known of the form's largest error. */
void refine(const form_set *all, form *one, scope where);
/* Measures until it can tell. If so, the estimate is final. */
bool stays_within(const form_set *all, form *one, scope where, double degrees);

/* Fills in `errors`, for those that lack them, in one pass over the data. */
void measure_forms(const form_set *all, form *const *forms, size_t count);
/* The slower figures of built-in normals: for the scene `sweep`, and for the sphere a search for
 * the largest error. */
void examine_forms(const form_set *all, form *const *forms, size_t count);

op_counts ops_of(form *one, code_access access);
/* Of the files' codes; 0 in a build without libzstd. */
size_t zstd_bytes_of(const form_set *all, form *one);

#endif
