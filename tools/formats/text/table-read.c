#include "table.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "bad-row.h"
#include "cloud.h"
#include <tools/formats/io/lines.h>
#include <tools/formats/io/list.h>

/* No line gives an item's numbers in two of these ways, unless they are the same numbers. */
static const char separators[] = {' ', ',', ';', '\t'};

enum { MOST_TITLES = 20 };

/* A normal is the first three. */
typedef union {
    float values[FRAME_FLOATS];
    tangent_frame frame;
} item;

/* For pandas, which heads unnamed columns with their numbers. */
static const item column_numbers = {{0, 1, 2, 3, 4, 5, 6}};

typedef struct {
    const normal_source *source;
    bool is_point_cloud;
    column_choice choice;
    columns
        layout; /* without a separator until a header, or a row with further columns, gives it */
    cloud_survey cloud;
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
    if (read->choice == BY_NAME && !read->layout.separator)
        return false;
    return !is_wide(&read->layout)
               ? read_bare_row(into, line, &read->layout, &read->usual_separator)
               : read->layout.separator && read_wide_row(into, line, &read->layout);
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

static void queue_item(table *read, const item *one) {
    if (read->layout.floats == FRAME_FLOATS)
        queue_frame(&read->rows, one->frame);
    else
        queue_normal(&read->rows, one->frame.n);
}

/* Before a unit normal, the column numbers are a header. Before anything else, they could be
 * either. */
static char *add_row(table *read, item n, const char *line, uint64_t number) {
    bool is_numbering = !read->rows.count && !read->numbering_line && !read->layout.separator &&
                        !read->choice && !strchr(line, '.');
    for (size_t i = 0; i < read->layout.floats; i++)
        is_numbering &= n.values[i] == column_numbers.values[i];
    if (is_numbering) {
        read->numbering_line = number;
        return NULL;
    }
    if (read->numbering_line && !is_unit(n.frame.n))
        return text_of("the 0,1,2 on line %" PRIu64 " may be a header of column numbers: remove "
                       "it if so, and otherwise give --columns 1,2,3%s",
                       read->numbering_line, read->layout.floats == FRAME_FLOATS ? ",4,5,6,7" : "");
    read->numbering_line = 0;
    if (read->cloud.columns)
        survey_point(&read->cloud, line, read->layout.separator);
    queue_item(read, &n);
    return NULL;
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

/* With no header to go by, the first row shows the separator and the number of columns. */
static void fit_first_row(table *read, const char *line) {
    const bool is_cloud = read->is_point_cloud && !read->choice;
    if (!is_cloud && read->choice != BY_NUMBER && read->choice != ALL_NAMED)
        return;
    for (const char *separator = SEPARATORS_BY_RANK; *separator; separator++) {
        row cells;
        split_row(&cells, line, *separator);
        trim_row_end(&cells);
        if (cells.count < (is_cloud ? LEAST_CLOUD_COLUMNS : read->layout.count) ||
            cells.count == MOST_CELLS ||
            (read->choice == ALL_NAMED && cells.count > read->layout.count))
            continue;
        columns fitted =
            is_cloud ? in_order(NORMAL_FLOATS, cells.count - NORMAL_FLOATS, '\0') : read->layout;
        fitted.count = cells.count;
        fitted.separator = *separator;
        if (!read_axes(&(item){{0}}, &cells, &fitted))
            continue;
        read->layout = fitted;
        read->cloud.columns = is_cloud ? cells.count : 0;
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
    const bool by_name = read->choice == BY_NAME || read->choice == BY_AXIS_NAME;
    columns layout;
    if (!read_header(&layout, line, read->layout.floats, by_name ? read->source->columns : NULL) ||
        layout.count == MOST_CELLS)
        return false;
    layout.may_be_prose =
        is_wide(&layout) && (is_comment || layout.separator == ' ') && read->choice != BY_NAME;
    if (by_name || !read->choice)
        read->layout = layout;
    return true;
}

/* A line that is no row, count or comment. */
static char *take_other_line(table *read, const char *line, uint64_t number) {
    if (take_header(read, line, false))
        return NULL;
    if (!read->choice && read->layout.floats == FRAME_FLOATS &&
        read_header(&(columns){0}, line, NORMAL_FLOATS, NULL))
        return text_of("its header names a normal but no whole tangent; a frame is " FRAME_COLUMNS);
    const bool in_table = read->rows.count || read->numbering_line ||
                          (read->layout.separator && !read->layout.may_be_prose);
    if (in_table || !may_be_title(line, &read->layout) || ++read->titles > MOST_TITLES)
        return read->choice == BY_NAME && !in_table
                   ? text_of("no header before this row names the columns %s",
                             read->source->columns)
                   : explain_row(line, &read->layout);
    /* --columns is for headers whose names mean nothing to us. */
    if (!read->choice)
        warn_about(read->source->path, "line %" PRIu64 ": skipping \"%.80s\" as a title", number,
                   line);
    return NULL;
}

static char *take_line(void *context, char *line, uint64_t number) {
    table *read = context;
    item n;
    /* Nearly every line is one more row, which none of the cases below would claim. */
    if (read->rows.count && (isdigit((unsigned char)*line) | (*line == '-')) &&
        read_row(&n, line, read))
        return add_row(read, n, line, number);
    const char *comment = comment_in(line);
    if (comment && !read->rows.count)
        take_header(read, comment, true); /* where NumPy puts it */
    if (comment && is_wide(&read->layout) && read_row(&n, line, read))
        return text_of("\"%.80s\" may be a row or a comment; quote its first cell, or remove it",
                       line);
    if (comment || is_empty_row(line) || take_count(read, line, number) ||
        (!read->rows.count && !read->numbering_line && !read->layout.separator && !read->choice &&
         take_numbered_header(read, line)))
        return NULL;
    if (!read->rows.count && !read->numbering_line && !read->layout.separator)
        fit_first_row(read, line);
    const columns no_header = in_order(read->layout.floats, 0, '\0');
    if (!read->rows.count && read->layout.may_be_prose &&
        read_bare_row(&n, line, &no_header, &read->usual_separator))
        read->layout = no_header;
    if (read->rows.count && is_wide(&read->layout) && is_total(line, read->layout.separator))
        return text_of("\"%.80s\" looks like a total, not a normal; remove it", line);
    if (!is_wide(&read->layout))
        line = without_wrapping(line);
    return read_row(&n, line, read) ? add_row(read, n, line, number)
                                    : take_other_line(read, line, number);
}

static char *end_table(table *read) {
    if (read->numbering_line)
        queue_item(read, &column_numbers);
    if (read->count_line && read->promised != read->rows.count)
        return text_of("line %" PRIu64 ": as a count of rows, its one number promises %" PRIu64
                       " in all, but there are %" PRIu64 "; is the file truncated?",
                       read->count_line, read->promised, read->rows.count);
    if (!read->rows.count)
        return text_of(read->layout.floats == FRAME_FLOATS
                           ? "it holds no frames; write " FRAME_COLUMNS " on each line"
                           : "it holds no normals; write three numbers a line, such as 0 0.6 0.8");
    flush_normals(&read->rows);
    return NULL;
}

table_problems read_table(FILE *file, const normal_source *source, bool is_point_cloud,
                          const sink *to) {
    table read = {.source = source, .is_point_cloud = is_point_cloud, .rows.to = to};
    read.choice = read_column_flag(&read.layout, source);
    to->begin(to->context, (image_size){0, 0});
    char *error = read_lines(file, take_line, &read);
    if (!error)
        error = end_table(&read);
    if (source->label)
        *source->label = read.choice || read.layout.names_normals  ? LABELLED_NORMALS
                         : is_point_cloud || is_wide(&read.layout) ? LABELLED_POSITIONS
                                                                   : UNLABELLED;
    return (table_problems){error, error ? NULL : cloud_problem(&read.cloud)};
}

static void read_file(const normal_source *source, bool is_point_cloud, const sink *to) {
    FILE *file = open_input(source->path);
    const table_problems found = read_table(file, source, is_point_cloud, to);
    close_input(file, source->path);
    refuse_for(source->path, found.error);
    reject_for(source->path, found.doubt);
}

void read_text(const normal_source *source, const sink *to) { read_file(source, false, to); }

void read_point_cloud(const normal_source *source, const sink *to) { read_file(source, true, to); }
