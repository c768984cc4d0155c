#include "table.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cells.h"
#include "columns.h"
#include <tools/formats/io/lines.h>

/* No line gives an item's numbers in two of these ways, unless they are the same numbers. */
static const char separators[] = {' ', ',', ';', '\t'};

enum { MOST_TITLES = 20 };

#define FRAME_COLUMNS "nx ny nz tx ty tz w"

/* A normal is the first three. */
typedef union {
    float values[FRAME_FLOATS];
    tangent_frame frame;
} item;

/* For pandas, which heads unnamed columns with their numbers. */
static const item column_numbers = {{0, 1, 2, 3, 4, 5, 6}};

/* The item's floats in their order, after `skipped` other columns. */
static columns in_order(size_t floats, size_t skipped, char separator) {
    columns layout = {.floats = floats, .count = skipped + floats, .separator = separator};
    for (size_t i = 0; i < floats; i++)
        layout.of_axis[i] = skipped + i;
    return layout;
}

typedef struct {
    const char *path;
    bool is_point_cloud;
    columns layout;
    size_t usual_separator; /* which of them the last row had */
    size_t titles;
    uint64_t numbering_line; /* of a first row 0,1,2, which waits for the next to show what it is */
    uint64_t count_line, promised; /* where a lone number gave a count, and the total so given */
    normal_queue rows;
} table;

static bool read_axes(item *into, const row *cells, const columns *layout) {
    unsigned forms = 0;
    for (size_t axis = 0; axis < layout->floats; axis++) {
        const number_form form =
            read_number(&into->values[axis], cells->cells[layout->of_axis[axis]]);
        if (form == NOT_A_NUMBER)
            return false;
        forms |= form;
    }
    /* Beside a decimal point, a comma may group thousands. */
    return forms != (WITH_POINT | WITH_COMMA);
}

static bool read_wide_row(item *into, const char *line, const columns *layout) {
    row cells;
    split_row(&cells, line, layout->separator);
    while (cells.count > layout->count && !cells.cells[cells.count - 1].length)
        cells.count--;
    return cells.count == layout->count && read_axes(into, &cells, layout);
}

static bool read_bare_row(item *into, const char *line, const columns *layout, size_t *usual) {
    for (size_t i = 0; i < sizeof separators; i++) {
        const size_t tried = (*usual + i) % sizeof separators;
        row cells;
        split_row(&cells, line, separators[tried]);
        trim_row(&cells);
        if (cells.count == layout->floats && read_axes(into, &cells, layout)) {
            *usual = tried;
            return true;
        }
    }
    return false;
}

static bool read_row(item *into, const char *line, table *read) {
    return !is_wide(&read->layout)
               ? read_bare_row(into, line, &read->layout, &read->usual_separator)
               : read_wide_row(into, line, &read->layout);
}

/* Drops a comment at the end, and brackets around the whole, as in "[0, 0, 1]," */
static char *without_wrapping(char *line) {
    char *comment = strstr(line, " # ");
    if (comment)
        *comment = '\0';
    char *start = line + strspn(line, " \t"), *end = strchr(start, '\0');
    while (end > start && strchr(" \t,", end[-1]))
        end--;
    if (end == start || !strchr("([{", *start) || !strchr(")]}", end[-1]))
        return line;
    while (end > start && strchr(")]}", end[-1]))
        end--;
    *end = '\0';
    return start + strspn(start, "([{");
}

typedef struct {
    row cells;
    size_t numbers; /* counting the marks for a missing one */
} reading;

static bool stands_for_number(cell text) {
    static const char *const gaps[] = {"NA", "n/a", "null", "None", "-", "?"};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (text.length == strlen(gaps[i]) && strncasecmp(text.text, gaps[i], text.length) == 0)
            return true;
    float value;
    return (text.length && *text.text == '#') || read_number(&value, text) != NOT_A_NUMBER;
}

/* The way of cutting a bad line that finds the most numbers. */
static void best_reading(reading *best, const char *line, const columns *layout) {
    best->numbers = best->cells.count = 0;
    for (size_t i = 0; i < sizeof separators; i++) {
        if (is_wide(layout) && separators[i] != layout->separator)
            continue;
        reading next = {.numbers = 0};
        split_row(&next.cells, line, separators[i]);
        for (size_t k = 0; k < next.cells.count; k++)
            next.numbers += stands_for_number(next.cells.cells[k]);
        if (next.numbers > best->numbers ||
            (next.numbers == best->numbers && next.cells.count > best->cells.count))
            *best = next;
    }
}

/* A line that is half numbers, or has digits and no letters, is a row with a slip in it. */
static bool may_be_title(const char *line, const reading *seen) {
    size_t filled = 0;
    for (size_t i = 0; i < seen->cells.count; i++)
        filled += seen->cells.cells[i].length > 0;
    bool has_letters = false;
    for (const char *at = line; *at; at++)
        has_letters |= isalpha((unsigned char)*at) || !isascii(*at);
    return 2 * seen->numbers < filled && (has_letters || !strpbrk(line, "0123456789"));
}

static char *explain(const char *line, const reading *seen, const columns *layout) {
    static const char *const names[] = {"nx", "ny", "nz", "tx", "ty", "tz", "w"};
    const size_t count = seen->cells.count;
    size_t quotes = 0;
    for (const char *at = line; *at; at++)
        quotes += *at == '"';
    if (quotes % 2)
        return text_of("a quote is not closed; keep each row on one line");
    const bool is_frame = layout->floats == FRAME_FLOATS;
    if (!is_wide(layout) && seen->numbers > layout->floats)
        return text_of("\"%.80s\" has %zu numbers, not %zu. Name the %s in a header; with decimal "
                       "commas, separate by semicolons%s",
                       line, seen->numbers, layout->floats,
                       is_frame ? "frame's columns " FRAME_COLUMNS
                                : "normal's columns nx, ny and nz",
                       seen->numbers == FRAME_FLOATS ? "; for frames, give --tangent-bits" : "");
    if (count != layout->count)
        return text_of("\"%.80s\" has %zu value%s, not %zu%s", line, count, count == 1 ? "" : "s",
                       layout->count,
                       is_frame && !is_wide(layout) ? ": a frame is " FRAME_COLUMNS : "");
    for (size_t axis = 0; axis < layout->floats; axis++) {
        const cell text = seen->cells.cells[layout->of_axis[axis]];
        float value;
        if (read_number(&value, text) == NOT_A_NUMBER)
            return text_of("%s is \"%.*s\", not a number such as -0.25",
                           is_frame ? names[axis] : names[axis] + 1,
                           (int)(text.length < 80 ? text.length : 80), text.text);
    }
    return text_of("\"%.80s\" has both decimal points and commas; keep to one", line);
}

static bool is_unit(normal n) { return fabsf(n.x * n.x + n.y * n.y + n.z * n.z - 1) < 0.1f; }

static void queue_item(table *read, const item *one) {
    if (read->layout.floats == FRAME_FLOATS)
        queue_frame(&read->rows, one->frame);
    else
        queue_normal(&read->rows, one->frame.n);
}

/* Before unit normals, the column numbers are no normal. */
static void settle_numbering(table *read, bool is_header) {
    if (!read->numbering_line)
        return;
    warn_about(read->path,
               is_header ? "line %" PRIu64 ": skipping 0,1,2 as a header of column numbers"
                         : "line %" PRIu64
                           ": reading 0,1,2 as a normal; remove it if it is a header",
               read->numbering_line);
    if (!is_header)
        queue_item(read, &column_numbers);
    read->numbering_line = 0;
}

static void add_row(table *read, item n, const char *line, uint64_t number) {
    bool is_numbering = !read->rows.count && !read->numbering_line && !read->layout.separator;
    for (size_t i = 0; i < read->layout.floats; i++)
        is_numbering &= n.values[i] == column_numbers.values[i];
    if (is_numbering) {
        read->numbering_line = number;
        if (strchr(line, '.'))
            settle_numbering(read, false);
        return;
    }
    settle_numbering(read, is_unit(n.frame.n));
    queue_item(read, &n);
}

/* The same header above pandas's index column. */
static bool take_numbered_header(table *read, const char *line) {
    const char gap = *line;
    const size_t floats = read->layout.floats;
    if (!strchr(",;\t", gap) || strlen(line) != 2 * floats)
        return false;
    for (size_t i = 0; i < floats; i++)
        if (line[2 * i] != gap || line[2 * i + 1] != "0123456"[i])
            return false;
    read->layout = in_order(floats, 1, gap);
    return true;
}

/* Scanners and CloudCompare put the number of points on a line before them. */
static bool take_count(table *read, const char *line, uint64_t number) {
    line += strspn(line, " \t\"");
    const char *rest = line + strspn(line, "0123456789");
    if (rest == line || rest[strspn(rest, " \t,;\"")] || read->numbering_line ||
        read->rows.count != read->promised || !strtoull(line, NULL, 10))
        return false;
    read->promised += strtoull(line, NULL, 10);
    read->count_line = number;
    return true;
}

/* A cloud's sixth column may as well be blue, so only a unit vector there passes for a normal. */
static void find_cloud_columns(table *read, const char *line, uint64_t number) {
    for (size_t i = 0; i < sizeof separators; i++) {
        row cells;
        split_row(&cells, line, separators[i]);
        while (cells.count && !cells.cells[cells.count - 1].length)
            cells.count--;
        const size_t count = cells.count;
        const columns last = in_order(3, count - 3, separators[i]);
        item n;
        if (count < 6 || !read_axes(&n, &cells, &last) || !is_unit(n.frame.n))
            continue;
        read->layout = last;
        warn_about(read->path,
                   "line %" PRIu64 ": reading columns %zu to %zu as the normal; a header that "
                   "names nx, ny and nz settles it",
                   number, count - 2, count);
        return;
    }
}

static bool is_empty_row(const char *line) { return !line[strspn(line, " \t,;\"")]; }

static bool is_total(const char *line, char separator) {
    static const char *const labels[] = {"total", "totals",  "grand total",
                                         "sum",   "average", "mean"};
    line += strspn(line, " \t,;\"");
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (strncasecmp(line, labels[i], strlen(labels[i])) == 0 &&
            strchr((char[]){separator, ':', '"', '\0'}, line[strlen(labels[i])]))
            return true;
    return false;
}

/* A header may come again where files were joined. */
static bool take_header(table *read, const char *line, bool is_comment) {
    columns layout;
    if (!read_header(&layout, line, read->layout.floats))
        return false;
    layout.may_be_prose = is_wide(&layout) && (is_comment || layout.separator == ' ');
    read->layout = layout;
    return true;
}

static char *take_line(void *context, char *line, uint64_t number) {
    table *read = context;
    item n;
    /* Nearly every line is one more row, which none of the cases below would claim. */
    if (read->rows.count && (isdigit((unsigned char)*line) | (*line == '-')) &&
        read_row(&n, line, read)) {
        queue_item(read, &n);
        return NULL;
    }
    const char *comment = comment_in(line);
    if (comment && !read->rows.count)
        take_header(read, comment, true); /* where NumPy puts it */
    if (comment && is_wide(&read->layout) && read_wide_row(&n, line, &read->layout))
        return text_of("\"%.80s\" may be a row or a comment; quote its first cell, or remove it",
                       line);
    if (comment || is_empty_row(line) || take_count(read, line, number) ||
        (!read->rows.count && !read->numbering_line && !read->layout.separator &&
         take_numbered_header(read, line)))
        return NULL;
    if (read->is_point_cloud && !read->rows.count && !read->layout.separator)
        find_cloud_columns(read, line, number);
    const columns no_header = in_order(read->layout.floats, 0, '\0');
    if (!read->rows.count && read->layout.may_be_prose &&
        read_bare_row(&n, line, &no_header, &read->usual_separator))
        read->layout = no_header;
    if (read->rows.count && is_wide(&read->layout) && is_total(line, read->layout.separator))
        return text_of("\"%.80s\" looks like a total, not a normal; remove it", line);
    if (!is_wide(&read->layout))
        line = without_wrapping(line);
    if (read_row(&n, line, read)) {
        add_row(read, n, line, number);
        return NULL;
    }
    if (take_header(read, line, false))
        return NULL;
    if (read_header(&(columns){0}, line, 3))
        return text_of("its header names a normal but no whole tangent; a frame is " FRAME_COLUMNS);
    reading seen;
    best_reading(&seen, line, &read->layout);
    const bool in_table = read->rows.count || read->numbering_line ||
                          (read->layout.separator && !read->layout.may_be_prose);
    if (in_table || !may_be_title(line, &seen) || ++read->titles > MOST_TITLES)
        return explain(line, &seen, &read->layout);
    warn_about(read->path, "line %" PRIu64 ": skipping \"%.80s\" as a title", number, line);
    return NULL;
}

char *read_table(FILE *file, const char *path, table_kind kind, const sink *to) {
    table read = {.path = path,
                  .is_point_cloud = kind == TABLE_OF_POINTS,
                  .layout = in_order(kind == TABLE_OF_FRAMES ? FRAME_FLOATS : 3, 0, '\0'),
                  .rows.to = to};
    to->begin(to->context, (image_size){0, 0});
    char *problem = read_lines(file, take_line, &read);
    if (problem)
        return problem;
    settle_numbering(&read, false);
    if (read.count_line && read.promised != read.rows.count)
        return text_of("line %" PRIu64 ": as a count of rows, its one number promises %" PRIu64
                       " in all, but there are %" PRIu64 "; is the file truncated?",
                       read.count_line, read.promised, read.rows.count);
    if (!read.rows.count)
        return text_of(kind == TABLE_OF_FRAMES
                           ? "it holds no frames; write " FRAME_COLUMNS " on each line"
                           : "it holds no normals; write three numbers a line, such as 0 0.6 0.8");
    flush_normals(&read.rows);
    return NULL;
}

static void read_file(const char *path, table_kind kind, const sink *to) {
    FILE *file = open_input(path);
    char *problem = read_table(file, path, kind, to);
    close_input(file, path);
    refuse_for(path, problem);
}

void read_text(const normal_source *source, const sink *to) {
    read_file(source->path, source->floats == FRAME_FLOATS ? TABLE_OF_FRAMES : TABLE_OF_NORMALS,
              to);
}

void read_point_cloud(const normal_source *source, const sink *to) {
    read_file(source->path, TABLE_OF_POINTS, to);
}
