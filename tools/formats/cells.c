#include "cells.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

static cell trimmed(const char *start, const char *end) {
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
    const bool has_quotes = at[strspn(at, " ")] == '"';
    for (bool quoted = false; *at; at++) {
        quoted ^= has_quotes && *at == '"';
        if (!quoted && (separator == ' ' ? is_blank(*at) : *at == separator))
            break;
    }
    return at;
}

void split_row(row *into, const char *line, char separator) {
    for (into->count = 0;; line++) {
        if (separator == ' ' && !*(line += strspn(line, " \t")))
            return;
        const char *end =
            into->count + 1 < MOST_CELLS ? end_of_cell(line, separator) : strchr(line, '\0');
        into->cells[into->count++] = unquoted(trimmed(line, end));
        if (!*(line = end))
            return;
    }
}

void trim_row(row *cells) {
    while (cells->count && !cells->cells[cells->count - 1].length)
        cells->count--;
    size_t empty = 0;
    while (empty < cells->count && !cells->cells[empty].length)
        empty++;
    cells->count -= empty;
    memmove(cells->cells, cells->cells + empty, cells->count * sizeof *cells->cells);
}

number_form read_number(float *value, cell text) {
    char copy[256], *end;
    if (!text.length || text.length >= sizeof copy)
        return NOT_A_NUMBER;
    *(char *)mempcpy(copy, text.text, text.length) = '\0';
    number_form form = strchr(copy, '.') ? WITH_POINT : WHOLE;
    char *comma = strchr(copy, ',');
    if (comma && comma > copy && isdigit((unsigned char)comma[-1]) &&
        isdigit((unsigned char)comma[1])) {
        *comma = '.';
        form = WITH_COMMA;
    }
    *value = strtof(copy, &end);
    return *end ? NOT_A_NUMBER : form;
}
