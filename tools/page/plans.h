/* Every answer that the page can give. Its scripts only look them up, so it agrees with the command
 * on any question. */
#ifndef NORMPACK_PAGE_PLANS_H
#define NORMPACK_PAGE_PLANS_H

#include <tools/advice/comparison.h>

/* The advice for one purpose. */
typedef struct {
    ranking ranked;
    /* The choices that the page may show: answers to a budget, then other answers, then rows. */
    const choice **shown;
    size_t budget_answers, answers, count;
    json_t *lookups; /* from each question to places in `shown` */
} plan;

/* A texture is always blended. */
enum { PLANS = 2 * USES - 1 };

/* Measures all that they show in full. */
void make_plans(plan plans[PLANS], comparison *all);
void free_plans(plan plans[PLANS]);

json_t *plan_json(const plan *one, const comparison *all);

#endif
