/* The forms that a page has pictures of. */
#ifndef NORMPACK_REPORT_SITTERS_H
#define NORMPACK_REPORT_SITTERS_H

#include "comparison.h"

typedef struct {
    const char *name;
    npk_codec *codec;
    size_t entry;
} sitter;

typedef struct {
    sitter *sitters; /* from the most wanted */
    size_t count;
    size_t leading; /* the first so many are in the table as the page opens */
    uint32_t bits;  /* the size of that table */
} sitter_list;

/* The table's forms, one of each other codec, and every answer. `advice`, from advice_json, must
 * outlive them. */
sitter_list sitters_for(const comparison *all, const json_t *advice, const json_t *recommended);
void free_sitters(sitter_list *list);

/* What the page knows it by. */
json_t *sitter_json(const sitter *who);

#endif
