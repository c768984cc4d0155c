#include "figure.h"

#include <math.h>
#include <stdlib.h>

#include <tools/base/support.h>

figure whole_figure(size_t value) {
    char digits[24];
    figure number = {""};
    char *end = number.text;
    const int count = snprintf(digits, sizeof digits, "%zu", value);
    for (int i = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return number;
}

figure rounded_figure(double value) {
    figure number;
    int decimals = 0;
    for (double shifted = value; shifted > 0 && shifted < 99.95 && decimals < 6; decimals++)
        shifted *= 10;
    snprintf(number.text, sizeof number.text, "%.*f", decimals, value);
    return number;
}

figure promised_figure(double degrees) {
    const double scale = degrees > 1e-4 ? pow(10, 2 - floor(log10(degrees))) : 1e6;
    return rounded_figure(ceil(degrees * scale) / scale);
}

void append_to_list(char **list, const char *name) {
    char *longer = *list ? text_of("%s, %s", *list, name) : text_of("%s", name);
    free(*list);
    *list = longer;
}
