/* The forms that a page has pictures of. */
#ifndef NORMPACK_PAGE_DRAWN_FORMS_H
#define NORMPACK_PAGE_DRAWN_FORMS_H

#include <tools/advice/comparison.h>

typedef struct {
    const char *name;
    npk_codec *codec;
    size_t entry;
    double usual_deg; /* the error that its scale of heat should suit */
    bool is_rare;     /* its use stores it in no whole number of bytes */
} drawn_form;

typedef struct {
    drawn_form *forms; /* from the most wanted */
    size_t count;
    size_t leading; /* the first so many are in the table as the page opens, and share a scale */
} drawn_list;

/* The table's forms, one of each other codec, and every answer. `advice`, from advice_json, must
 * outlive them. */
drawn_list forms_to_draw(const comparison *all, const json_t *advice, const json_t *recommended);
void free_drawn_forms(drawn_list *list);

/* The error of the heat scale's last stop: about `times` the usual one. */
double heat_top_of(const drawn_form *who, double times);

/* What the page knows it by. */
json_t *drawn_form_json(const drawn_form *who);

#endif
