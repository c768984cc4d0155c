/* Codecs measured side by side on one dataset, and the answer to what the user needs. */
#ifndef NORMPACK_ADVICE_COMPARISON_H
#define NORMPACK_ADVICE_COMPARISON_H

#include <tools/base/text.h>

#include "ranking.h"

/* What the user asks for, beside the lineup's budget. */
typedef struct {
    purpose purpose;
    preference prefer;
    bool states_use;        /* if not, the use is USE_ANY, and the input may suggest another */
    bool states_preference; /* if not, the use decides */
    double max_error;       /* in degrees; infinite if there is no limit */
} need;

static inline bool limits_error(const need *asked) { return isfinite(asked->max_error); }

static inline bool is_stated(const need *asked) {
    return asked->states_use || asked->states_preference || asked->purpose.blend ||
           limits_error(asked);
}

typedef struct {
    choice choice;
    bool is_shortlisted;
} table_row;

typedef struct {
    /* The question. */
    dataset data;
    char **read_flags; /* the words with which `pack` reads the files alike; may be NULL */
    camera eye;        /* of the scene */
    lineup codecs;
    need need;
    bool is_survey; /* the rows are the codecs as they were given, and not their best forms */

    /* The answer. */
    form_set forms;
    ranking ranked;
    preference prefer;
    uint32_t budget;     /* the one in force */
    const choice *found; /* the recommendation, or else the nearest miss */
    bool qualifies;
    const choice *other; /* what the other preference would give; NULL if it is the same */
    table_row *rows;     /* by size and then mean error, with those that do not suit last */
    size_t row_count;
} comparison;

/* The use that the input suggests. */
use use_of_input(const dataset *data);

/* With no limit, a map is compressed, and anything else has the size that most codecs have. If
 * nothing serves in that, it is the next whole target. */
uint32_t usual_bits(const ranking *among);
/* The nearest miss where no form suits. */
const choice *least_unsuited(const ranking *among);

void run_comparison(comparison *all);
void free_comparison(comparison *all);

/* The size at which the codecs are compared. */
static inline uint32_t compared_bits(const comparison *all) {
    return all->qualifies ? all->found->place.bits : all->budget;
}

/* Sets `best` to each entry's best form in so many bits, or else its smallest, or NULL; and marks
 * those that someone might choose. */
void best_of_each(const ranking *among, uint32_t bits, const choice **best, bool *is_shortlisted);

/* Rows of one class compete for the same room: the budget, or else their whole bytes. */
uint32_t class_bits(const comparison *all, const choice *one);
/* The largest error over the least that any codec of that size can have on the whole sphere. */
double bound_ratio(const choice *one, double max_deg);

/* The figures that need no pass over all the data, and those that do. */
json_t *choice_json(const ranking *among, const choice *one);
json_t *measured_json(const choice *one);
/* These free their texts. */
json_t *texts_json(char **texts);
json_t *own_text_json(char *text);
json_t *need_json(const comparison *all);
json_t *comparison_json(const comparison *all);

void print_answer(const comparison *all);
void print_table(const comparison *all, bool shows_all);

#endif
