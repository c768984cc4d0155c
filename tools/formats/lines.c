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

bool next_line(line_reader *lines, size_t longest) {
    if (lines->end != '\n' && lines->number)
        return false;
    size_t length = 0;
    int byte;
    do {
        if (length == lines->room)
            lines->text = resize(lines->text, lines->room = 2 * length + 256, 1);
        byte = getc_unlocked(lines->file);
        lines->text[length] = (char)byte;
    } while (byte > 0 && byte != '\n' && byte != '\r' && length++ < longest);
    lines->text[length > longest ? longest : length] = '\0';
    lines->end = byte == '\r' ? '\n' : byte;
    if (byte == '\r' && (byte = getc_unlocked(lines->file)) != '\n')
        ungetc(byte, lines->file);
    lines->number++;
    return true;
}

char *read_lines(FILE *file, line_handler *handle, void *context) {
    line_reader lines = {.file = file};
    char *problem = NULL;
    while (!problem && next_line(&lines, LONGEST_LINE)) {
        replace_lookalikes(lines.text);
        if (!lines.end)
            problem = text_of(ZERO_BYTE_PROBLEM);
        else if (lines.end != '\n' && lines.end != EOF)
            problem =
                text_of("longer than %d bytes; write one normal or code a line", LONGEST_LINE);
        else if (lines.text[strspn(lines.text, " \t\f")])
            problem = handle(context, lines.text, lines.number);
    }
    char *located = problem ? text_of("line %" PRIu64 ": %s", lines.number, problem) : NULL;
    free(lines.text);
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
