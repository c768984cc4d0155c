/* The quick way from an everyday decimal to the float that strtof gives. */
#ifndef NORMPACK_FORMATS_DECIMAL_H
#define NORMPACK_FORMATS_DECIMAL_H

#include <stdbool.h>

/* False unless all the text up to `end` is a number such as -1.25e-3 whose rounding is beyond
 * doubt. The rest are for strtof. */
bool read_plain_decimal(float *value, bool *has_point, const char *text, const char *end);

#endif
