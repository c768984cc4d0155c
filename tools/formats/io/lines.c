#include "lines.h"

#include <ctype.h>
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
            end = put_bytes(end, lookalikes[i][1], strlen(lookalikes[i][1]));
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

enum { WINDOW = 2 * LONGEST_LINE };

/* The unread bytes run from `at` to a NUL at `end`. */
typedef struct {
    FILE *file;
    char *bytes, *at, *end;
    bool is_plain; /* they hold no lookalike */
} window;

/* May read up to seven bytes too many, and then only errs towards false. */
static bool is_plain(const char *bytes, size_t size) {
    uint64_t all = 0, word;
    for (size_t i = 0; i < size; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        all |= word;
    }
    return !(all & UINT64_C(0x8080808080808080)) && !memchr(bytes, '\x1A', size);
}

/* Brings in the whole of the next line and its end, unless it is too long. */
static void refill(window *text) {
    const size_t kept = (size_t)(text->end - text->at);
    if (kept > LONGEST_LINE + 1 || feof(text->file) || ferror(text->file))
        return;
    text->at = memmove(text->bytes, text->at, kept);
    text->end = text->at + kept + fread(text->at + kept, 1, WINDOW - kept, text->file);
    *text->end = '\0';
    text->is_plain = is_plain(text->bytes, (size_t)(text->end - text->bytes));
}

/* Far quicker than next_line, since it may read ahead. */
char *read_lines(FILE *file, line_handler *handle, void *context) {
    window text = {.file = file};
    text.bytes = text.at = text.end = allocate(WINDOW + 1, 1);
    char *problem = NULL;
    uint64_t number = 0;
    for (refill(&text); !problem && text.at < text.end; refill(&text)) {
        char *line = text.at, *end = line + strcspn(line, "\r\n");
        number++;
        if (end - line > LONGEST_LINE)
            problem =
                text_of("longer than %d bytes; write one normal or code a line", LONGEST_LINE);
        else if (!*end && end < text.end)
            problem = text_of(ZERO_BYTE_PROBLEM);
        text.at = end + (*end != '\0') + (*end == '\r' && end[1] == '\n');
        *end = '\0';
        if (!text.is_plain)
            replace_lookalikes(line);
        if (!problem && (*line > ' ' || line[strspn(line, " \t\f")]))
            problem = handle(context, line, number);
    }
    char *located = problem ? text_of("line %" PRIu64 ": %s", number, problem) : NULL;
    free(text.bytes);
    free(problem);
    return located;
}

/* A spreadsheet's errors stand for values. Each language has its own, in capitals, and most have a
 * mark, as in #N/A and #DIV/0!. A cell that is too narrow shows only hashes. */
static bool is_error_value(const char *line) {
    static const char *const unmarked[] = {
        "NV", "NA", "YOK", "ERROR", "HIÁNYZIK", "NEDOSTUPNÝ", "GETTING_DATA", "NENÍ_K_DISPOZICI"};
    const char *word = line + strspn(line, "#"), *end = word;
    while (isupper((unsigned char)*end) || *end == '_' || !isascii(*end))
        end++;
    if (end == word)
        return *end == ',' || *end == ';' || (*end == '\t' && word - line > 2);
    if (*end && strchr("/!?", *end))
        return true;
    const char *next = end + strspn(end, " \t,;\"");
    const bool ends_cell = !*next || (next > end && strchr("#+-.0123456789", *next));
    for (size_t i = 0; ends_cell && i < COUNT_OF(unmarked); i++)
        if (strlen(unmarked[i]) == (size_t)(end - word) &&
            !memcmp(word, unmarked[i], strlen(unmarked[i])))
            return true;
    /* Any other is known by the row that it begins. */
    return ends_cell && (*next == '#' || (*end && *end != ' ' && strchr(end + 1, *end)));
}

const char *comment_in(const char *line) {
    line += strspn(line, " \t");
    if (*line != '#')
        return strncmp(line, "//", 2) == 0 || strncmp(line, "```", 3) == 0 ? line + 2 : NULL;
    return is_error_value(line) ? NULL : line + strspn(line, "#");
}
