#include "lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What word processors, web pages and joined files leave among numbers. */
static const char *const lookalikes[][2] = {
    {"\uFEFF", ""},  {"\u200B", ""},  {"\u00A0", " "},  {"\u2009", " "},  {"\u202F", " "},
    {"\u2212", "-"}, {"\u2013", "-"}, {"\u201C", "\""}, {"\u201D", "\""}, {"\x1A", ""}};

static void replace_lookalikes(char *line) {
    char *end = line;
    while (*line) {
        size_t i = *line >= ' ' && *line <= '~' ? COUNT_OF(lookalikes) : 0;
        while (i < COUNT_OF(lookalikes) &&
               strncmp(line, lookalikes[i][0], strlen(lookalikes[i][0])) != 0)
            i++;
        if (i == COUNT_OF(lookalikes)) {
            *end++ = *line++;
        } else {
            line += strlen(lookalikes[i][0]);
            end = mempcpy(end, lookalikes[i][1], strlen(lookalikes[i][1]));
        }
    }
    *end = '\0';
}

/* Returns what ended the line: a line's end, EOF, a NUL, or any byte that found no room. */
static int next_line(FILE *file, char line[LONGEST_LINE + 1]) {
    size_t length = 0;
    int byte;
    while ((byte = getc_unlocked(file)) > 0 && byte != '\n' && byte != '\r' &&
           length < LONGEST_LINE)
        line[length++] = (char)byte;
    line[length] = '\0';
    if (byte != '\r')
        return byte;
    if ((byte = getc_unlocked(file)) != '\n')
        ungetc(byte, file);
    return '\n';
}

char *read_lines(FILE *file, line_handler *handle, void *context) {
    char line[LONGEST_LINE + 1] = "", *problem = NULL;
    uint64_t number = 0;
    for (int end = '\n'; end == '\n' && !problem;) {
        end = next_line(file, line);
        number++;
        replace_lookalikes(line);
        if (!end)
            problem = text_of(ZERO_BYTE_PROBLEM);
        else if (end != '\n' && end != EOF)
            problem =
                text_of("longer than %d bytes; write one normal or code a line", LONGEST_LINE);
        else if (line[strspn(line, " \t\f")])
            problem = handle(context, line, number);
    }
    char *located = problem ? text_of("line %" PRIu64 ": %s", number, problem) : NULL;
    free(problem);
    return located;
}

/* A spreadsheet's errors, such as #N/A and #DIV/0!, stand for values and are not comments. */
const char *comment_in(const char *line) {
    line += strspn(line, " \t");
    if (*line != '#')
        return strncmp(line, "//", 2) == 0 || strncmp(line, "```", 3) == 0 ? line + 2 : NULL;
    const size_t hashes = strspn(line, "#");
    const size_t capitals = strspn(line + hashes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const char next = line[hashes + capitals];
    const bool is_error = capitals ? next && strchr("/!?", next) : next && strchr(",;", next);
    return is_error ? NULL : line + hashes;
}
