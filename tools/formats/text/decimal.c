#include "decimal.h"

#include <stdint.h>
#include <string.h>

enum { MOST_DIGITS = 19, LEAST_POWER = -37, SPARE_BITS = 29, DOUBT = 8 };

/* Between the first and the last, no product leaves the range of normal floats. */
static const double powers_of_ten[] = {
    1e-37, 1e-36, 1e-35, 1e-34, 1e-33, 1e-32, 1e-31, 1e-30, 1e-29, 1e-28, 1e-27, 1e-26, 1e-25,
    1e-24, 1e-23, 1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17, 1e-16, 1e-15, 1e-14, 1e-13, 1e-12,
    1e-11, 1e-10, 1e-9,  1e-8,  1e-7,  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1};

static inline const char *after_digits(uint64_t *number, const char *at, const char *end) {
    uint64_t sum = *number;
    for (unsigned digit; at < end && (digit = (unsigned)*at - '0') < 10; at++)
        sum = 10 * sum + digit;
    *number = sum;
    return at;
}

static inline const char *after_sign(bool *is_negative, const char *at, const char *end) {
    *is_negative = at < end && *at == '-';
    return at + (*is_negative | (at < end && *at == '+')); /* a branch here would be a coin toss */
}

/* The double has been rounded three times, so it may lie a few of its steps from the truth. That
 * changes the float only near the middle between two. */
static bool rounds_surely(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t whole = UINT64_C(1) << SPARE_BITS;
    return (bits - whole / 2 + DOUBT) % whole > 2 * (uint64_t)DOUBT;
}

bool read_plain_decimal(float *value, bool *has_point, const char *text, const char *end) {
    bool is_negative;
    uint64_t digits = 0;
    const char *start = after_sign(&is_negative, text, end);
    const char *point = after_digits(&digits, start, end);
    *has_point = point < end && *point == '.';
    const char *at = *has_point ? after_digits(&digits, point + 1, end) : point;
    int64_t power = *has_point ? point + 1 - at : 0;
    if (at - start == *has_point)
        return false;
    /* Only leading zeros may make it longer. */
    for (const char *first = start; at - first - (first <= point && *has_point) > MOST_DIGITS;
         first++)
        if (*first != '0' && *first != '.')
            return false;

    if (at < end && (*at == 'e' || *at == 'E')) {
        bool is_small;
        uint64_t exponent = 0;
        start = after_sign(&is_small, at + 1, end);
        at = after_digits(&exponent, start, end);
        if (at == start || at - start > 3)
            return false;
        power += is_small ? -(int64_t)exponent : (int64_t)exponent;
    }
    if (at != end || power < LEAST_POWER || power > 0)
        return false;
    const double magnitude = (double)digits * powers_of_ten[power - LEAST_POWER];
    *value = (float)magnitude * (float)(1 - 2 * is_negative);
    return rounds_surely(magnitude);
}
