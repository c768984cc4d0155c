/* Why an answer is what it is, and its limits, in words. */
#ifndef NORMPACK_ADVICE_REASONS_H
#define NORMPACK_ADVICE_REASONS_H

#include "figure.h"
#include "ranking.h"

/* Sentences, for free_texts. They do not depend on the budget or the error that was asked for. */
char **reasons_for(const ranking *steps, const choice *answer);

/* Rounded up, so that it stays a promise. */
figure promised_figure(double degrees);

#endif
