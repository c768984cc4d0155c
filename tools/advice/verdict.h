/* What advice.c decides, for the files that put it in words and in JSON. */
#ifndef NORMPACK_ADVICE_VERDICT_H
#define NORMPACK_ADVICE_VERDICT_H

#include "advice.h"
#include "reasons.h"
#include "recipe.h"

struct verdict {
    form_set forms;
    ranking steps;
    uint32_t budget;     /* the one in force */
    const choice *found; /* the answer or the nearest miss; NULL if nothing suits the use */
};

static inline bool limits_error(const need *asked) { return isfinite(asked->max_error); }

static inline const choice *nearest_miss(const verdict *given) {
    return given->found ? given->found : &given->steps.unsuited;
}

static inline recipe_input input_of(const comparison *all) {
    return (recipe_input){all->data.path, all->read_flags};
}

/* The recommendation's reasons, and what the question adds to them. For free_texts. */
char **verdict_reasons(const comparison *all);
/* Why the nearest miss is one. To free. */
char *miss_reason(const comparison *all);

#endif
