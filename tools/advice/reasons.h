/* Why an answer is what it is, and its limits, in words. */
#ifndef NORMPACK_REPORT_REASONS_H
#define NORMPACK_REPORT_REASONS_H

#include "figure.h"
#include "ladder.h"

/* Sentences, for free_texts. They do not depend on the budget or the error that was asked for. */
char **reasons_for(const ladder *steps, const choice *answer);

/* Rounded up, so that it stays a promise. */
figure promised_figure(double degrees);

#endif
