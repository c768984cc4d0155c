/* A formula's file: its GLSL, the helpers that it includes, and its #pragma lines. */
#ifndef NORMPACK_FORMULA_SOURCE_H
#define NORMPACK_FORMULA_SOURCE_H

#include <libs/shader/tree/tree.h>

typedef struct pragma {
    const char *text;    /* what follows "#pragma", after the blanks that put it at its place */
    const char *comment; /* at its end, or "" */
    struct pragma *next;
} pragma;

/* A run of lines from one file. */
typedef struct piece {
    const char *path, *text;
    uint32_t first_line;
    struct piece *next;
} piece;

typedef struct {
    pragma *pragmas;
    piece *pieces; /* with neither kind of directive left, they are the plugin's shader */
} formula_source;

/* Reads the file that the unit names. `#include <kit/NAME>` is NAME in `folder`. */
formula_source read_formula(unit *u, const char *folder);
void parse_pieces(unit *u, const piece *pieces, block *program);

#endif
