/* Numbers as text, the same in every locale and on every system. strtod is neither: not every
 * system can switch one thread's locale, and some round wrongly. It is also a tenth of a small wasm
 * module. */
#ifndef NORMPACK_OS_NUMBERS_H
#define NORMPACK_OS_NUMBERS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Gives a finite number, as "%g" has printed it, a point for the locale's decimal mark. */
static inline void npki_use_point(char *text) {
    const char *from = text;
    for (bool in_mark = false; *from; from++) {
        const bool was_in_mark = in_mark;
        in_mark = !strchr("+-0123456789e", *from);
        if (!in_mark || !was_in_mark)
            *text++ = (char)(in_mark ? '.' : *from);
    }
    *text = '\0';
}

/* Later digits cannot change a float, nor a double that is written with fewer. */
enum { NPKI_DIGITS = 128, NPKI_LIMBS = 88 };

/* limbs * 2^twos, and a little more if `inexact`. */
typedef struct {
    uint32_t limbs[NPKI_LIMBS];
    int used, twos;
    bool inexact;
} npki_big;

static inline void npki_multiply_add(npki_big *n, uint32_t factor, uint64_t carry) {
    for (int i = 0; i < n->used; i++, carry >>= 32)
        n->limbs[i] = (uint32_t)(carry += (uint64_t)n->limbs[i] * factor);
    if (carry)
        n->limbs[n->used++] = (uint32_t)carry;
}

/* True if there is a remainder. */
static inline bool npki_divide(npki_big *n, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = n->used; i--; rest %= divisor)
        n->limbs[i] = (uint32_t)((rest = rest << 32 | n->limbs[i]) / divisor);
    n->used -= n->used && !n->limbs[n->used - 1];
    return rest;
}

/* n * 10^tens, to the nearest even multiple of 2^least_twos that has at most `bits` bits. */
static inline double npki_rounded(npki_big *n, int tens, int bits, int least_twos) {
    if (!n->used || tens < -330 - NPKI_DIGITS || n->twos < -1100 - 4 * NPKI_DIGITS)
        return 0;
    if (tens > DBL_MAX_10_EXP)
        return INFINITY;
    for (int spare = (tens < 0 ? -tens : 0) + 16; spare; spare--, n->twos -= 4)
        npki_multiply_add(n, 16, 0);
    for (; tens > 0; tens--)
        npki_multiply_add(n, 10, 0);
    for (; tens < 0; tens++)
        n->inexact |= npki_divide(n, 10);
    bool half = false;
    uint64_t whole;
    for (; whole = (uint64_t)n->limbs[1] << 32 | n->limbs[0],
           n->used > 2 || whole >> bits || n->twos < least_twos;
         n->twos++) {
        n->inexact |= half;
        half = npki_divide(n, 2);
    }
    return ldexp((double)(whole + (half && (n->inexact || whole % 2))), n->twos);
}

static inline uint32_t npki_digit(char letter) {
    const uint32_t figure = (uint32_t)(letter - '0'), alpha = (uint32_t)((letter | ' ') - 'a');
    return figure < 10 ? figure : alpha < 6 ? alpha + 10 : 16;
}

/* The C number, decimal or hexadecimal, at *text, which moves past it; NaN if there is none. It is
 * the nearest float if `as_float`, else the nearest double. */
static inline double npki_read_number(const char **text, bool as_float) {
    const bool negative = **text == '-';
    const char *at = *text + (negative || **text == '+');
    const uint32_t base = at[0] == '0' && (at[1] | ' ') == 'x' ? 16 : 10;
    npki_big n = {.used = 0};
    int places = 0, digits = 0;
    bool any = false, in_fraction = false;
    for (at += base == 16 ? 2 : 0; npki_digit(*at) < base || (*at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        const bool kept = digits < NPKI_DIGITS;
        kept ? npki_multiply_add(&n, base, npki_digit(*at)) : (void)(n.inexact |= *at != '0');
        digits += kept && n.used;
        places += !kept - in_fraction;
        any = true;
    }
    if (!any)
        return NAN;
    int exponent = 0;
    const bool has_exponent = (*at | ' ') == (base == 16 ? 'p' : 'e');
    const bool downward = has_exponent && at[1] == '-';
    const char *power = at + (has_exponent ? 1 + (downward || at[1] == '+') : 0);
    for (; has_exponent && npki_digit(*power) < 10; at = ++power)
        exponent = exponent < 100000000 ? 10 * exponent + (*power - '0') : exponent;
    exponent = downward ? -exponent : exponent;
    *text = at;
    n.twos = base == 16 ? exponent + 4 * places : 0;
    const double value =
        npki_rounded(&n, base == 16 ? 0 : exponent + places, as_float ? FLT_MANT_DIG : DBL_MANT_DIG,
                     as_float ? FLT_MIN_EXP - FLT_MANT_DIG : DBL_MIN_EXP - DBL_MANT_DIG);
    return negative ? -value : value;
}

#endif
