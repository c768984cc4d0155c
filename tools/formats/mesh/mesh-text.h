/* The lines, words and numbers of OBJ, PLY and STL. */
#ifndef NORMPACK_FORMATS_MESH_TEXT_H
#define NORMPACK_FORMATS_MESH_TEXT_H

#include "mesh.h"
#include <tools/formats/io/lines.h>
#include <tools/formats/text/cells.h>

typedef struct {
    const char *path;
    line_reader lines;
    bool is_open_ended; /* the last line that was read has no end */
} mesh_text;

/* The next line that is not blank, without the space around it; NULL at the end. */
char *next_mesh_line(mesh_text *text);
_Noreturn void refuse_line(const mesh_text *text, const char *line, const char *expected);

/* Moves past it. Its length is 0 at the line's end. */
cell next_word(const char **at);
/* In any letter case. */
bool is_word(cell word, const char *wanted);

/* These take a decimal comma too, and are false for anything but a number. */
bool read_single(float *value, cell word);
bool read_double(double *value, cell word);
/* These move past three numbers. A normal is false if a fourth follows; a position has NaN for
 * what is not a number. */
bool next_normal(normal *n, const char **at);
position next_position(const char **at);

#endif
