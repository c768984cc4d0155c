/* Numbers written for people. */
#ifndef NORMPACK_ADVICE_FIGURE_H
#define NORMPACK_ADVICE_FIGURE_H

#include <stddef.h>

typedef struct {
    char text[32];
} figure;

figure whole_figure(size_t value);   /* such as 1,048,576 */
figure rounded_figure(double value); /* three significant digits, and at most six decimals */

#endif
