#include "bad-row.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    row cells;
    size_t numbers; /* counting the marks for a missing one */
} reading;

static bool stands_for_number(cell text) {
    static const char *const gaps[] = {"NA", "n/a", "null", "None", "-", "?"};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (are_same_word(text, (cell){gaps[i], strlen(gaps[i])}))
            return true;
    float value;
    return (text.length && *text.text == '#') ||
           (text.length > 4 && strncasecmp(text.text, "Err:", 4) == 0) ||
           read_number(&value, text) != NOT_A_NUMBER;
}

/* The way of cutting a bad line that finds the most numbers. */
static void best_reading(reading *best, const char *line, const columns *layout) {
    best->numbers = best->cells.count = 0;
    for (const char *separator = " ,;\t"; *separator; separator++) {
        if (is_wide(layout) && layout->separator && *separator != layout->separator)
            continue;
        reading next;
        next.numbers = 0;
        split_row(&next.cells, line, *separator);
        for (size_t k = 0; k < next.cells.count; k++)
            next.numbers += stands_for_number(next.cells.cells[k]);
        if (next.numbers > best->numbers ||
            (next.numbers == best->numbers && next.cells.count > best->cells.count))
            *best = next;
    }
}

/* A row is half numbers, has digits and no letters, or repeats one word for a missing value. */
bool may_be_title(const char *line, const columns *layout) {
    reading seen;
    best_reading(&seen, line, layout);
    size_t filled = 0, repeats = 0;
    for (const cell *at = seen.cells.cells; at < seen.cells.cells + seen.cells.count; at++) {
        filled += at->length > 0;
        repeats += at->length && are_same_word(*at, *seen.cells.cells);
    }
    bool has_letters = false;
    for (const char *at = line; *at; at++)
        has_letters |= isalpha((unsigned char)*at) || !isascii(*at);
    return 2 * seen.numbers < filled &&
           (has_letters ? repeats < layout->floats : !strpbrk(line, "0123456789"));
}

char *explain_row(const char *line, const columns *layout) {
    reading seen;
    best_reading(&seen, line, layout);
    static const char *const names[] = {"nx", "ny", "nz", "tx", "ty", "tz", "w"};
    const size_t count = seen.cells.count;
    size_t quotes = 0;
    for (const char *at = line; *at; at++)
        quotes += *at == '"';
    if (quotes % 2)
        return text_of("a quote is not closed; keep each row on one line");
    if (count == MOST_CELLS)
        return text_of("it has more columns than the limit of %d; keep those of the normal",
                       MOST_CELLS - 1);
    const bool is_frame = layout->floats == FRAME_FLOATS;
    if (!is_wide(layout) && seen.numbers > layout->floats)
        return text_of("\"%.80s\" has %zu numbers, not %zu. Name the %s in a header, or give "
                       "--columns; with decimal "
                       "commas, separate by semicolons%s",
                       line, seen.numbers, layout->floats,
                       is_frame ? "frame's columns " FRAME_COLUMNS
                                : "normal's columns nx, ny and nz",
                       seen.numbers == FRAME_FLOATS ? "; for frames, give --tangent-bits" : "");
    if (count != layout->count)
        return text_of("\"%.80s\" has %zu value%s, not %zu%s", line, count, count == 1 ? "" : "s",
                       layout->count,
                       is_frame && !is_wide(layout) ? ": a frame is " FRAME_COLUMNS : "");
    for (size_t axis = 0; axis < layout->floats; axis++) {
        const cell text = seen.cells.cells[layout->of_axis[axis]];
        float value;
        if (read_number(&value, text) == NOT_A_NUMBER)
            return text_of("%s is \"%.*s\", not a number such as -0.25",
                           is_frame ? names[axis] : names[axis] + 1,
                           (int)(text.length < 80 ? text.length : 80), text.text);
    }
    return text_of("\"%.80s\" has both decimal points and commas; keep to one", line);
}
