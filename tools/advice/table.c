/* A comparison's rows as text. */
#include <stdlib.h>
#include <string.h>

#include "comparison.h"
#include "figure.h"

enum { BITS, MEAN, RMS, P99, LARGEST, WITHIN, RATIO, OUTSIDE, ENCODE, DECODE, ZSTD, JUMP, SWING };
enum { COLUMNS = SWING + 1 };

static const struct {
    const char *heading, *help;
} columns[COLUMNS] = {
    [BITS] = {"bits", NULL},
    [MEAN] = {"mean", NULL},
    [RMS] = {"RMS", NULL},
    [P99] = {"99%", NULL},
    [LARGEST] = {"largest", NULL},
    [WITHIN] = {"within", "the error that is promised for any normal that may come"},
    [RATIO] = {"x bound",
               "the largest error over the least possible on the whole sphere in that many bits"},
    [OUTSIDE] = {"outside", "normals outside the codec's domain; they count in its errors"},
    [ENCODE] = {"encode", "a shader's operations to write a normal"},
    [DECODE] = {"decode", "a shader's operations to read a normal"},
    [ZSTD] = {"zstd", "the bytes of all the codes after compression"},
    [JUMP] = {"jump", "the largest sudden change of a normal as the camera turns, in degrees"},
    [SWING] = {"swing", "how much a flat wall's brightness changes meanwhile, out of 255"},
};

/* Numbers are aligned on their decimal points. */
typedef struct {
    int whole, fraction;
} digits;

typedef struct {
    const comparison *all;
    const choice **rows;
    size_t row_count;
    bool has[COLUMNS];
    int spec_width;
    digits widths[COLUMNS];
} layout;

static figure cell(const comparison *all, const choice *one, size_t column) {
    form *own = one->form;
    const error_figures *errors = &own->errors;
    if (column == ENCODE || column == DECODE) {
        const op_counts ops = ops_of(own, one->place.access);
        return ops.has_shader ? whole_figure(column == ENCODE ? ops.encode : ops.decode)
                              : (figure){"-"};
    }
    if (column == BITS || column == OUTSIDE)
        return whole_figure(column == BITS ? one->place.bits : errors->out_of_domain);
    if (column == ZSTD)
        return whole_figure(zstd_bytes_of(&all->forms, own));
    if (column == WITHIN || (column == LARGEST && all->data.origin == DATA_FILE))
        return promised_figure(column == WITHIN ? promised_error(&all->ranked, one)
                                                : own->largest[ON_DATA].degrees);
    const double values[COLUMNS] = {[MEAN] = errors->mean_deg,
                                    [RMS] = errors->rms_deg,
                                    [P99] = errors->p99_deg,
                                    [LARGEST] = errors->max_deg,
                                    [RATIO] = bound_ratio(one, errors->max_deg),
                                    [JUMP] = own->sweep.jump_deg,
                                    [SWING] = own->sweep.swing};
    return rounded_figure(values[column]);
}

static digits digits_of(const char *number) {
    const size_t whole = strcspn(number, ".");
    return (digits){(int)whole, (int)strlen(number + whole)};
}

static int larger(int a, int b) { return a > b ? a : b; }

/* Counts characters, not bytes: a plugin's path may be in any script. */
static int width_of(const char *text) {
    char *shown = printable(text);
    int width = 0;
    for (const char *at = shown; *at; at++)
        width += (*at & 0xC0) != 0x80;
    free(shown);
    return width;
}

static void pick_columns(layout *table, bool shows_all) {
    const comparison *all = table->all;
    bool *has = table->has;
    has[BITS] = has[MEAN] = has[DECODE] = true;
    has[P99] = has[RATIO] = shows_all;
    has[RMS] = all->ranked.is_by_rms;
    has[WITHIN] = !all->is_survey && all->ranked.scope == IN_ZONE;
    has[LARGEST] = !has[WITHIN] || all->data.origin != DATA_SPHERE;
    has[ENCODE] = all->is_survey || !packs_offline(all->ranked.purpose);
    has[ZSTD] = !all->is_survey && compresses(&all->ranked);
    has[JUMP] = has[SWING] = all->data.origin == DATA_SCENE;
    for (size_t i = 0; i < table->row_count; i++)
        has[OUTSIDE] |= table->rows[i]->form->errors.out_of_domain > 0;
}

static void fit_widths(layout *table) {
    table->spec_width = width_of("codec");
    for (size_t i = 0; i < table->row_count; i++)
        table->spec_width = larger(table->spec_width, width_of(table->rows[i]->form->spec));
    for (size_t column = 0; column < COLUMNS; column++) {
        digits *widest = &table->widths[column];
        for (size_t i = 0; table->has[column] && i < table->row_count; i++) {
            const digits own = digits_of(cell(table->all, table->rows[i], column).text);
            *widest =
                (digits){larger(widest->whole, own.whole), larger(widest->fraction, own.fraction)};
        }
        widest->whole = larger(widest->whole, width_of(columns[column].heading) - widest->fraction);
    }
}

static void print_row(const layout *table, const choice *one) {
    put_printable(one->form->spec, stdout);
    int padding = table->spec_width - width_of(one->form->spec);
    for (size_t column = 0; column < COLUMNS; column++) {
        if (!table->has[column])
            continue;
        const figure number = cell(table->all, one, column);
        const digits own = digits_of(number.text), widest = table->widths[column];
        printf("  %*s%s", padding + widest.whole - own.whole, "", number.text);
        padding = widest.fraction - own.fraction;
    }
    putchar('\n');
}

static void print_rows(const layout *table) {
    const comparison *all = table->all;
    const size_t measured = all->data.count - all->data.invalid;
    printf("\nError in degrees on %s normal%s of ", whole_figure(measured).text,
           measured == 1 ? "" : "s");
    put_printable(all->data.name, stdout);
    printf("\n\n%-*s", table->spec_width, "codec");
    for (size_t column = 0; column < COLUMNS; column++)
        if (table->has[column])
            printf("  %*s", table->widths[column].whole + table->widths[column].fraction,
                   columns[column].heading);
    putchar('\n');
    for (size_t i = 0; i < table->row_count; i++) {
        if (i && class_bits(all, table->rows[i]) != class_bits(all, table->rows[i - 1]))
            putchar('\n');
        print_row(table, table->rows[i]);
    }
    putchar('\n');
    for (size_t column = 0; column < COLUMNS; column++)
        if (table->has[column] && columns[column].help)
            printf("%-8s %s\n", columns[column].heading, columns[column].help);
}

/* Why a row is not the answer, or NULL. */
typedef const char *cause_of(const choice *one);

static const char *caveat_of(const choice *one) { return one->place.caveat; }
static const char *obstacle_of(const choice *one) { return obstacle_text(one->unsuited); }

/* Frees the names. */
static void print_names(char *names) {
    fputs("  ", stdout);
    put_printable(names, stdout);
    putchar('\n');
    free(names);
}

/* A paragraph for each cause, with the entries that have it. */
static void print_by_cause(const comparison *all, const char *heading, cause_of *cause,
                           bool shows_all) {
    for (size_t i = 0; i < all->row_count; i++) {
        const char *own = cause(&all->rows[i].choice);
        char *names = NULL;
        for (size_t k = 0; own && k < all->row_count; k++) {
            const table_row *row = &all->rows[k];
            if (cause(&row->choice) != own || !(shows_all || row->is_shortlisted))
                continue;
            if (!names && k != i) /* the paragraph is another row's to print */
                break;
            append_to_list(&names, all->codecs.entries[row->choice.form->entry].spec);
        }
        if (names) {
            printf("\n%s, as %s:\n", heading, own);
            print_names(names);
        }
    }
}

static void print_too_wide(const comparison *all) {
    char *names = too_wide_names(&all->codecs);
    if (names) {
        printf("\nNo form within %u bits:\n", all->codecs.budget);
        print_names(names);
    }
}

void print_table(const comparison *all, bool shows_all) {
    layout table = {.all = all, .rows = allocate(all->row_count, sizeof(choice *))};
    size_t shown = 0;
    for (const table_row *row = all->rows; row < all->rows + all->row_count; row++) {
        shown += row->is_shortlisted;
        if (!row->choice.unsuited && (shows_all || row->is_shortlisted))
            table.rows[table.row_count++] = &row->choice;
    }
    pick_columns(&table, shows_all);
    fit_widths(&table);
    if (table.row_count)
        print_rows(&table);
    free(table.rows);
    print_by_cause(all, "A last resort", caveat_of, shows_all);
    print_by_cause(all, "Left out", obstacle_of, shows_all || !all->qualifies);
    if (shows_all)
        print_too_wide(all);
    else if (shown < all->codecs.count)
        printf("\n--all shows the other %zu of %zu codecs.\n", all->codecs.count - shown,
               all->codecs.count);
}
