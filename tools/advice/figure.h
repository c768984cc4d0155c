/* Numbers and lists written for people. */
#ifndef NORMPACK_ADVICE_FIGURE_H
#define NORMPACK_ADVICE_FIGURE_H

#include <stddef.h>

typedef struct {
    char text[32];
} figure;

figure whole_figure(size_t value);      /* such as 1,048,576 */
figure rounded_figure(double value);    /* three significant digits, and at most six decimals */
figure promised_figure(double degrees); /* likewise, but rounded up, so that it stays a promise */

/* Adds a name after a comma. The list starts as NULL, and is to free. */
void append_to_list(char **list, const char *name);

#endif
