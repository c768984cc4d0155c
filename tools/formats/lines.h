/* Reading UTF-8 text a line at a time, whatever ends its lines. */
#ifndef NORMPACK_FORMATS_LINES_H
#define NORMPACK_FORMATS_LINES_H

#include "formats.h"

enum { LONGEST_LINE = 1 << 16 };

#define ZERO_BYTE_PROBLEM "a zero byte, so it is UTF-16 or not text; save it as UTF-8"

/* Gets each line that is not blank, and may change it. Returns
 * NULL, or a problem to free. */
typedef char *line_handler(void *context, char *line, uint64_t number);

/* Stops at the first problem and returns it, with its line, as text to free. */
char *read_lines(FILE *file, line_handler *handle, void *context);

/* The text of a line that is a # or // comment or a Markdown fence, or NULL. */
const char *comment_in(const char *line);

#endif
