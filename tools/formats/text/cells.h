/* Cutting a line of text into cells, and reading a cell as a number. */
#ifndef NORMPACK_FORMATS_CELLS_H
#define NORMPACK_FORMATS_CELLS_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_CELLS = 4096 };

/* Part of a line, without its quotes or the white space around it. */
typedef struct {
    const char *text;
    size_t length;
} cell;

/* In any letter case. */
bool are_same_word(cell text, cell word);

typedef struct {
    cell cells[MOST_CELLS];
    size_t count; /* any beyond MOST_CELLS are part of the last */
} row;

/* The separator ' ' stands for any run of spaces and tabs. */
void split_row(row *into, const char *line, char separator);
/* Drops the empty cells at the end, or at both ends. */
void trim_row_end(row *cells);
void trim_row(row *cells);

/* For the text that strtod left: true if there is none, or if the whole was -1.#IND, 1.#QNAN,
 * 1.#INF or their kin, whose value it then sets. */
bool ends_number(double *value, const char *rest);

typedef enum { NOT_A_NUMBER = 0, WHOLE = 1, WITH_POINT = 3, WITH_COMMA = 5 } number_form;

/* A comma is a decimal mark only between digits. NaN and infinities are numbers. */
number_form read_number(float *value, cell text);

#endif
