/* Why an answer is what it is, and its limits, in words. */
#ifndef NORMPACK_ADVICE_REASONS_H
#define NORMPACK_ADVICE_REASONS_H

#include "comparison.h"
#include "figure.h"

/* Sentences, for free_texts. They do not depend on the limits or the preference that were asked. */
char **reasons_for(const ranking *among, const choice *answer);
/* Those of the recommendation, and what the question adds. */
char **answer_reasons(const comparison *all);

/* Its error, cost and size in brief, to set against another's. To free. */
char *summary_of(const ranking *among, const choice *one);
/* Why the nearest miss is one. To free. */
char *miss_reason(const comparison *all);

#endif
