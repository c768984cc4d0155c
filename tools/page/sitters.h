/* The forms that a page has pictures of. */
#ifndef NORMPACK_REPORT_SITTERS_H
#define NORMPACK_REPORT_SITTERS_H

#include <tools/advice/comparison.h>

typedef struct {
    const char *name;
    npk_codec *codec;
    size_t entry;
    double usual_deg; /* the error that its scale of heat should suit */
    bool is_rare;     /* its use stores it in no whole number of bytes */
} sitter;

typedef struct {
    sitter *sitters; /* from the most wanted */
    size_t count;
    size_t leading; /* the first so many are in the table as the page opens, and share a scale */
} sitter_list;

/* The table's forms, one of each other codec, and every answer. `advice`, from advice_json, must
 * outlive them. */
sitter_list sitters_for(const comparison *all, const json_t *advice, const json_t *recommended);
void free_sitters(sitter_list *list);

/* The error of the heat scale's last stop: about `times` the usual one. */
double heat_top_of(const sitter *who, double times);

/* What the page knows it by. */
json_t *sitter_json(const sitter *who);

#endif
