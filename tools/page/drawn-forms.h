/* The forms that a page has pictures of. */
#ifndef NORMPACK_PAGE_DRAWN_FORMS_H
#define NORMPACK_PAGE_DRAWN_FORMS_H

#include "plans.h"

typedef struct {
    form *form;
    double usual_deg; /* the error that its scale of heat should suit */
} drawn_form;

typedef struct {
    drawn_form *forms; /* from the most wanted, to free */
    size_t count;
    size_t leading; /* the first so many are in the table as the page opens, and share a scale */
} drawn_list;

/* The table's forms as the page opens. */
drawn_list leading_forms(const comparison *all);
/* Adds one of each other codec, and every answer to a budget. */
void add_other_forms(drawn_list *list, const comparison *all, const plan plans[PLANS]);

/* The error of the heat scale's last stop: about `times` the usual one. */
double heat_top_of(const drawn_form *who, double times);

/* What the page knows it by. */
json_t *drawn_form_json(const form *one, bool is_in_blocks);

#endif
