/* Reading UTF-8 text a line at a time, whatever ends its lines. */
#ifndef NORMPACK_FORMATS_LINES_H
#define NORMPACK_FORMATS_LINES_H

#include "input.h"

enum { LONGEST_LINE = 1 << 16 };

#define ZERO_BYTE_PROBLEM "a zero byte, so it is UTF-16 or not text; save it as UTF-8"

/* Set `file`, zero the rest, and free `text` at the end. */
typedef struct {
    FILE *file;
    char *text;
    size_t room;
    uint64_t number;
    int end; /* what ended the line: '\n' for any line end, EOF, a NUL, or a byte past `longest` */
} line_reader;

/* False after a line that had no proper end. It reads no further than the line's end. */
bool next_line(line_reader *lines, size_t longest);

/* Gets each line that is not blank, and may change it. Returns
 * NULL, or a problem to free. */
typedef char *line_handler(void *context, char *line, uint64_t number);

/* Stops at the first problem and returns it, with its line, as text to free. */
char *read_lines(FILE *file, line_handler *handle, void *context);

/* The text of a line that is a # or // comment or a Markdown fence, or NULL. */
const char *comment_in(const char *line);

#endif
