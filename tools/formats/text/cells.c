#include "cells.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <tools/base/support.h>

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

static inline cell trimmed(const char *start, const char *end) {
    while (start < end && is_blank(*start))
        start++;
    while (start < end && is_blank(end[-1]))
        end--;
    return (cell){start, (size_t)(end - start)};
}

static cell unquoted(cell text) {
    const char *last = text.text + text.length - 1;
    if (text.length >= 2 && *text.text == *last && (*last == '"' || *last == '\''))
        return trimmed(text.text + 1, last);
    return text;
}

/* Separators within double quotes do not count, if the quotes open the cell. */
static const char *end_of_cell(const char *at, char separator) {
    while (*at == ' ' && separator != ' ')
        at++;
    if (*at != '"')
        return separator == ' ' ? at + strcspn(at, " \t") : find_or_end(at, separator);
    for (bool quoted = false; *at; at++) {
        quoted ^= *at == '"';
        if (!quoted && (separator == ' ' ? is_blank(*at) : *at == separator))
            break;
    }
    return at;
}

void split_row(row *into, const char *line, char separator) {
    for (into->count = 0;; line++) {
        while (separator == ' ' && is_blank(*line))
            line++;
        if (separator == ' ' && !*line)
            return;
        const char *end =
            into->count + 1 < MOST_CELLS ? end_of_cell(line, separator) : strchr(line, '\0');
        into->cells[into->count++] = unquoted(trimmed(line, end));
        if (!*(line = end))
            return;
    }
}

bool are_same_word(cell text, cell word) {
    return text.length == word.length && strncasecmp(text.text, word.text, text.length) == 0;
}

void trim_row_end(row *cells) {
    while (cells->count && !cells->cells[cells->count - 1].length)
        cells->count--;
}

void trim_row(row *cells) {
    trim_row_end(cells);
    size_t empty = 0;
    while (empty < cells->count && !cells->cells[empty].length)
        empty++;
    cells->count -= empty;
    if (empty)
        memmove(cells->cells, cells->cells + empty, cells->count * sizeof *cells->cells);
}

/* Microsoft's C library padded its forms with zeros, or rounded them to such as 1.#J. */
bool ends_number(double *value, const char *rest) {
    static const char *const forms[] = {"#INF", "#IND", "#QNAN", "#SNAN", "#QNB", "#SNB",
                                        "#QO",  "#SO",  "#IO",   "#J",    "#R"};
    for (size_t i = 0; *rest == '#' && fabs(*value) == 1 && i < COUNT_OF(forms); i++) {
        const size_t length = strlen(forms[i]);
        if (strncasecmp(rest, forms[i], length) == 0 &&
            !rest[length + strspn(rest + length, "0eE+")]) {
            *value *= i ? NAN : INFINITY;
            return true;
        }
    }
    return !*rest;
}

number_form read_number(float *value, cell text) {
    char copy[256], *end;
    if (!text.length || text.length >= sizeof copy)
        return NOT_A_NUMBER;
    *(char *)put_bytes(copy, text.text, text.length) = '\0';
    number_form form = strchr(copy, '.') ? WITH_POINT : WHOLE;
    char *comma = strchr(copy, ',');
    if (comma && comma > copy && isdigit((unsigned char)comma[-1]) &&
        (isdigit((unsigned char)comma[1]) || comma[1] == '#')) {
        *comma = '.';
        form = WITH_COMMA;
    }
    double read = strtof(copy, &end);
    const bool is_number = ends_number(&read, end);
    *value = (float)read;
    return is_number ? form : NOT_A_NUMBER;
}
