/* A comparison as text. */
#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

#include "advice.h"
#include "figure.h"

enum { BITS, MEAN, P99, LARGEST, RATIO, OUTSIDE, JUMP, SWING, COLUMNS };
static const char *const headings[COLUMNS] = {"bits",    "mean",    "99%",  "largest",
                                              "x bound", "outside", "jump", "swing"};

/* Numbers are aligned on their decimal points. */
typedef struct {
    int whole, fraction;
} digits;

typedef struct {
    size_t columns;
    int spec_width;
    digits widths[COLUMNS];
} layout;

static figure cell(const contender *one, size_t column) {
    if (column == BITS || column == OUTSIDE)
        return whole_figure(column == BITS ? one->stored_bits : one->errors.out_of_domain);
    const double values[COLUMNS] = {[MEAN] = one->errors.mean_deg,   [P99] = one->errors.p99_deg,
                                    [LARGEST] = one->errors.max_deg, [RATIO] = bound_ratio(one),
                                    [JUMP] = one->sweep.jump_deg,    [SWING] = one->sweep.swing};
    return rounded_figure(values[column]);
}

static digits digits_of(const char *number) {
    const size_t whole = strcspn(number, ".");
    return (digits){(int)whole, (int)strlen(number + whole)};
}

static int larger(int a, int b) { return a > b ? a : b; }

/* Counts characters, not bytes: a plugin's path may be in any script. */
static int width_of(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

/* They come first. */
static size_t suited_count(const lineup *field) {
    size_t count = 0;
    while (count < field->count && !field->contenders[count].unsuited)
        count++;
    return count;
}

static layout lay_out(const comparison *all) {
    layout table = {all->data.origin == DATA_SCENE ? COLUMNS : JUMP, width_of("codec"), {{0}}};
    for (size_t i = 0; i < suited_count(&all->field); i++) {
        char *spec = printable(all->field.contenders[i].spec);
        table.spec_width = larger(table.spec_width, width_of(spec));
        free(spec);
    }
    for (size_t column = 0; column < table.columns; column++) {
        digits *widest = &table.widths[column];
        for (size_t i = 0; i < suited_count(&all->field); i++) {
            const digits own = digits_of(cell(&all->field.contenders[i], column).text);
            *widest =
                (digits){larger(widest->whole, own.whole), larger(widest->fraction, own.fraction)};
        }
        widest->whole = larger(widest->whole, width_of(headings[column]) - widest->fraction);
    }
    return table;
}

static void print_headings(const layout *table) {
    printf("%-*s", table->spec_width, "codec");
    for (size_t column = 0; column < table->columns; column++)
        printf("  %*s", table->widths[column].whole + table->widths[column].fraction,
               headings[column]);
    putchar('\n');
}

static void print_row(const layout *table, const contender *one) {
    char *spec = printable(one->spec);
    fputs(spec, stdout);
    int padding = table->spec_width - width_of(spec);
    free(spec);
    for (size_t column = 0; column < table->columns; column++) {
        const figure number = cell(one, column);
        const digits own = digits_of(number.text), widest = table->widths[column];
        printf("  %*s%s", padding + widest.whole - own.whole, "", number.text);
        padding = widest.fraction - own.fraction;
    }
    putchar('\n');
}

static void print_rows(const comparison *all) {
    const lineup *field = &all->field;
    const size_t measured = all->data.count - all->data.invalid;
    printf("Error in degrees on %s normal%s of ", whole_figure(measured).text,
           measured == 1 ? "" : "s");
    put_printable(all->data.name, stdout);
    puts("\n");
    const layout table = lay_out(all);
    print_headings(&table);
    for (size_t i = 0; i < suited_count(field); i++) {
        const contender *one = &field->contenders[i];
        if (i && class_bits(field, one) != class_bits(field, one - 1))
            putchar('\n');
        print_row(&table, one);
    }
    puts("\nx bound  the largest error over the least possible on the whole sphere in that many "
         "bits\n"
         "outside  normals outside the codec's domain; they count in its errors");
    if (all->data.origin == DATA_SCENE)
        puts("jump     the largest sudden change of a normal as the camera turns, in degrees\n"
             "swing    how much a flat wall's brightness changes meanwhile, out of 255");
}

/* Why a row is not the answer, or NULL. */
typedef const char *cause_of(const contender *one);

/* Such a row may be more accurate than the answer, and yet lose to it. */
static const char *caveat_of(const contender *one) { return one->unsuited ? NULL : one->caveat; }

static const char *obstacle_of(const contender *one) {
    return one->unsuited ? obstacle_text(one->unsuited) : NULL;
}

/* A paragraph for each cause, with the entries that have it. */
static void print_by_cause(const lineup *field, const char *heading, cause_of *cause) {
    const contender *first = field->contenders, *end = first + field->count;
    for (const contender *one = first; one < end; one++) {
        const contender *earliest = first;
        while (cause(earliest) != cause(one))
            earliest++;
        if (!cause(one) || earliest != one)
            continue;
        printf("\n%s, as %s:\n", heading, cause(one));
        for (const contender *alike = one; alike < end; alike++) {
            if (cause(alike) != cause(one))
                continue;
            fputs(alike == one ? "  " : ", ", stdout);
            put_printable(field->entries[alike->entry].spec, stdout);
        }
        putchar('\n');
    }
}

static void print_passed_over(const lineup *field) {
    print_by_cause(field, "A last resort", caveat_of);
    print_by_cause(field, "Left out", obstacle_of);
    if (field->too_wide) {
        printf("\nNo form within %u bits: ", field->budget);
        put_printable(field->too_wide, stdout);
        putchar('\n');
    }
}

void print_table(const comparison *all) {
    if (suited_count(&all->field))
        print_rows(all);
    print_passed_over(&all->field);
    print_verdict(all);
}
