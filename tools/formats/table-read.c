#include "table.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cells.h"
#include "columns.h"
#include "lines.h"

/* No line gives three numbers in two of these ways, unless they are the same three. */
static const char separators[] = {' ', ',', ';', '\t'};

enum { MOST_TITLES = 20 };

static const columns no_header = {.count = 3, .of_axis = {0, 1, 2}};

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

static bool read_axes(normal *into, const row *cells, const columns *layout) {
    float values[3];
    unsigned forms = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const number_form form = read_number(&values[axis], cells->cells[layout->of_axis[axis]]);
        if (form == NOT_A_NUMBER)
            return false;
        forms |= form;
    }
    *into = (normal){values[0], values[1], values[2]};
    /* Beside a decimal point, a comma may group thousands. */
    return forms != (WITH_POINT | WITH_COMMA);
}

static bool read_wide_row(normal *into, const char *line, const columns *layout) {
    row cells;
    split_row(&cells, line, layout->separator);
    while (cells.count > layout->count && !cells.cells[cells.count - 1].length)
        cells.count--;
    return cells.count == layout->count && read_axes(into, &cells, layout);
}

static bool read_triple(normal *into, const char *line, const columns *layout, size_t *usual) {
    for (size_t i = 0; i < sizeof separators; i++) {
        const size_t tried = (*usual + i) % sizeof separators;
        row cells;
        split_row(&cells, line, separators[tried]);
        trim_row(&cells);
        if (cells.count == 3 && read_axes(into, &cells, layout)) {
            *usual = tried;
            return true;
        }
    }
    return false;
}

static bool read_row(normal *into, const char *line, table *read) {
    return read->layout.count == 3 ? read_triple(into, line, &read->layout, &read->usual_separator)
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
        if (layout->count > 3 && separators[i] != layout->separator)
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
    const size_t count = seen->cells.count;
    size_t quotes = 0;
    for (const char *at = line; *at; at++)
        quotes += *at == '"';
    if (quotes % 2)
        return text_of("a quote is not closed; keep each row on one line");
    if (count > 3 && layout->count == 3 && seen->numbers > 3)
        return text_of("\"%.80s\" has %zu numbers, not 3. Name the normal's columns nx, ny and nz "
                       "in a header; with decimal commas, separate by semicolons",
                       line, seen->numbers);
    if (count != layout->count)
        return text_of("\"%.80s\" has %zu value%s, not %zu", line, count, count == 1 ? "" : "s",
                       layout->count);
    for (size_t axis = 0; axis < 3; axis++) {
        const cell text = seen->cells.cells[layout->of_axis[axis]];
        float value;
        if (read_number(&value, text) == NOT_A_NUMBER)
            return text_of("%c is \"%.*s\", not a number such as -0.25", (int)('x' + axis),
                           (int)(text.length < 80 ? text.length : 80), text.text);
    }
    return text_of("\"%.80s\" has both decimal points and commas; keep to one", line);
}

static bool is_unit(normal n) { return fabsf(n.x * n.x + n.y * n.y + n.z * n.z - 1) < 0.1f; }

/* pandas heads unnamed columns with their numbers. Before unit normals that is no normal. */
static void settle_numbering(table *read, bool is_header) {
    if (!read->numbering_line)
        return;
    warn_about(read->path,
               is_header ? "line %" PRIu64 ": skipping 0,1,2 as a header of column numbers"
                         : "line %" PRIu64
                           ": reading 0,1,2 as a normal; remove it if it is a header",
               read->numbering_line);
    if (!is_header)
        queue_normal(&read->rows, (normal){0, 1, 2});
    read->numbering_line = 0;
}

static void add_row(table *read, normal n, const char *line, uint64_t number) {
    if (!read->rows.count && !read->numbering_line && n.x == 0 && n.y == 1 && n.z == 2 &&
        !read->layout.separator) {
        read->numbering_line = number;
        if (strchr(line, '.'))
            settle_numbering(read, false);
        return;
    }
    settle_numbering(read, is_unit(n));
    queue_normal(&read->rows, n);
}

/* The same header above pandas's index column. */
static bool take_numbered_header(table *read, const char *line) {
    const char gap = *line;
    if (!strchr(",;\t", gap) || strcmp(line, (char[]){gap, '0', gap, '1', gap, '2', '\0'}) != 0)
        return false;
    read->layout = (columns){.count = 4, .of_axis = {1, 2, 3}, .separator = gap};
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
        const columns last = {count, {count - 3, count - 2, count - 1}, separators[i], false};
        normal n;
        if (count < 6 || !read_axes(&n, &cells, &last) || !is_unit(n))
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
    if (!read_header(&layout, line))
        return false;
    layout.may_be_prose = layout.count > 3 && (is_comment || layout.separator == ' ');
    read->layout = layout;
    return true;
}

static char *take_line(void *context, char *line, uint64_t number) {
    table *read = context;
    normal n;
    /* Nearly every line is one more row, which none of the cases below would claim. */
    if (read->rows.count && (isdigit((unsigned char)*line) | (*line == '-')) &&
        read_row(&n, line, read)) {
        queue_normal(&read->rows, n);
        return NULL;
    }
    const char *comment = comment_in(line);
    if (comment && !read->rows.count)
        take_header(read, comment, true); /* where NumPy puts it */
    if (comment && read->layout.count > 3 && read_wide_row(&n, line, &read->layout))
        return text_of("\"%.80s\" may be a row or a comment; quote its first cell, or remove it",
                       line);
    if (comment || is_empty_row(line) || take_count(read, line, number) ||
        (!read->rows.count && !read->numbering_line && !read->layout.separator &&
         take_numbered_header(read, line)))
        return NULL;
    if (read->is_point_cloud && !read->rows.count && !read->layout.separator)
        find_cloud_columns(read, line, number);
    if (!read->rows.count && read->layout.may_be_prose &&
        read_triple(&n, line, &no_header, &read->usual_separator))
        read->layout = no_header;
    if (read->rows.count && read->layout.count > 3 && is_total(line, read->layout.separator))
        return text_of("\"%.80s\" looks like a total, not a normal; remove it", line);
    if (read->layout.count == 3)
        line = without_wrapping(line);
    if (read_row(&n, line, read)) {
        add_row(read, n, line, number);
        return NULL;
    }
    if (take_header(read, line, false))
        return NULL;
    reading seen;
    best_reading(&seen, line, &read->layout);
    const bool in_table = read->rows.count || read->numbering_line ||
                          (read->layout.separator && !read->layout.may_be_prose);
    if (in_table || !may_be_title(line, &seen) || ++read->titles > MOST_TITLES)
        return explain(line, &seen, &read->layout);
    warn_about(read->path, "line %" PRIu64 ": skipping \"%.80s\" as a title", number, line);
    return NULL;
}

char *read_table(FILE *file, const char *path, bool is_point_cloud, const sink *to) {
    table read = {
        .path = path, .is_point_cloud = is_point_cloud, .layout = no_header, .rows.to = to};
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
        return text_of("it holds no normals; write three numbers a line, such as 0 0.6 0.8");
    flush_normals(&read.rows);
    return NULL;
}

static void read_file(const char *path, bool is_point_cloud, const sink *to) {
    FILE *file = open_input(path);
    char *problem = read_table(file, path, is_point_cloud, to);
    close_input(file, path);
    refuse_for(path, problem);
}

void read_text(const normal_source *source, const sink *to) { read_file(source->path, false, to); }

void read_point_cloud(const normal_source *source, const sink *to) {
    read_file(source->path, true, to);
}
