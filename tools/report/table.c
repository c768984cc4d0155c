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
} extent;

typedef struct {
    size_t columns;
    int spec_width;
    extent extents[COLUMNS];
} layout;

static figure cell(const contender *one, size_t column) {
    if (column == BITS || column == OUTSIDE)
        return whole_figure(column == BITS ? stored_bits(one->codec) : one->errors.out_of_domain);
    const double values[COLUMNS] = {[MEAN] = one->errors.mean_deg,   [P99] = one->errors.p99_deg,
                                    [LARGEST] = one->errors.max_deg, [RATIO] = bound_ratio(one),
                                    [JUMP] = one->sweep.jump_deg,    [SWING] = one->sweep.swing};
    return rounded_figure(values[column]);
}

static extent extent_of(const char *number) {
    const size_t whole = strcspn(number, ".");
    return (extent){(int)whole, (int)strlen(number + whole)};
}

static int larger(int a, int b) { return a > b ? a : b; }

/* Counts characters, not bytes: a plugin's path may be in any script. */
static int width_of(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static layout lay_out(const comparison *all) {
    layout table = {all->data.origin == DATA_SCENE ? COLUMNS : JUMP, width_of("codec"), {{0}}};
    for (size_t i = 0; i < all->field.count; i++) {
        char *spec = printable(all->field.contenders[i].spec);
        table.spec_width = larger(table.spec_width, width_of(spec));
        free(spec);
    }
    for (size_t column = 0; column < table.columns; column++) {
        extent *widest = &table.extents[column];
        for (size_t i = 0; i < all->field.count; i++) {
            const extent own = extent_of(cell(&all->field.contenders[i], column).text);
            *widest =
                (extent){larger(widest->whole, own.whole), larger(widest->fraction, own.fraction)};
        }
        widest->whole = larger(widest->whole, width_of(headings[column]) - widest->fraction);
    }
    return table;
}

static void print_headings(const layout *table) {
    printf("%-*s", table->spec_width, "codec");
    for (size_t column = 0; column < table->columns; column++)
        printf("  %*s", table->extents[column].whole + table->extents[column].fraction,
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
        const extent own = extent_of(number.text), widest = table->extents[column];
        printf("  %*s%s", padding + widest.whole - own.whole, "", number.text);
        padding = widest.fraction - own.fraction;
    }
    putchar('\n');
}

static void print_notes(const comparison *all) {
    puts("\nx bound  the largest error over the least possible on the whole sphere in that many "
         "bits\n"
         "outside  normals outside the codec's domain; they count in its errors");
    if (all->data.origin == DATA_SCENE)
        puts("jump     the largest sudden change of a normal as the camera turns, in degrees\n"
             "swing    how much a flat wall's brightness changes meanwhile, out of 255");
    if (all->field.too_wide) {
        printf("\nNo form within %u bits: ", all->field.budget);
        put_printable(all->field.too_wide, stdout);
        putchar('\n');
    }
    if (all->field.count > 1) {
        const contender *best = recommended(all);
        printf("\nBest worst case in %u bits%s: ", main_class_bits(&all->field),
               all->data.origin == DATA_SCENE ? " as the camera turns"
               : all->data.width && survives_filtering(best, &all->data)
                   ? ", of those that a texture can filter"
                   : "");
        put_printable(best->spec, stdout);
        putchar('\n');
    }
}

void print_table(const comparison *all) {
    const lineup *field = &all->field;
    const size_t measured = all->data.count - all->data.invalid;
    printf("Error in degrees on %s normal%s of ", whole_figure(measured).text,
           measured == 1 ? "" : "s");
    put_printable(all->data.name, stdout);
    puts("\n");
    const layout table = lay_out(all);
    print_headings(&table);
    for (size_t i = 0; i < field->count; i++) {
        const contender *one = &field->contenders[i];
        if (i && class_bits(field, one) != class_bits(field, one - 1))
            putchar('\n');
        print_row(&table, one);
    }
    print_notes(all);
}
