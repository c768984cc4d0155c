/* docs/reference/codecs.md against the codecs: its errors, and a second decoder of hexband, in
 * float64, that follows the page step by step. At 16 bits that also takes its table from the page.
 */
#include <stdlib.h>
#include <string.h>

#include <plugins/hexband/tables.h>

#include "points.h"

/* What the page allows between its decoder and normpack's. */
#define TOLERANCE 5e-7

static point decode(const hexband_band *band, int bits, uint32_t code) {
    const int64_t half = INT64_C(1) << (bits - 1);
    int64_t index = code % half;
    for (; index >= (int64_t)band->rings * band->columns; band++)
        index -= (int64_t)band->rings * band->columns;
    const int64_t inward = band->rings - 1 - index / band->columns, column = index % band->columns;
    const point p = point_at(band->outer - (double)inward * band->step,
                             ((double)column + (double)(inward % 2) / 2) / band->columns);
    return code >= half ? (point){-p.x, -p.y, -p.z} : p;
}

static double largest_difference(const hexband_band *bands, int bits, const uint32_t *codes,
                                 size_t count) {
    normal *unpacked = scratch(count, sizeof *unpacked);
    unpack_codes(open_spec("hexband:bits=%d", bits), unpacked, codes, count);
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = worse(largest, chord(widened(unpacked[i]), decode(bands, bits, codes[i])));
    return largest;
}

/* The line break before the first row of the page's table with this heading. */
static char *find_table(const char *heading) {
    char *at =
        strstr(read_file(scratch_text("%s/docs/reference/codecs.md", source_dir), NULL), heading);
    ck_assert_msg(at, "docs/reference/codecs.md has no table %s", heading);
    return strchr(strchr(at, '\n') + 1, '\n');
}

/* A table of numbers, row by row. Returns how many rows it has. */
static size_t read_table(double *cells, size_t most_rows, size_t columns, const char *heading) {
    char *at = find_table(heading);
    size_t rows = 0;
    for (; at[1] == '|' && rows < most_rows; at = strchr(at, '\n'), rows++)
        for (size_t column = 0; column < columns; column++)
            *cells++ = strtod(strchr(at, '|') + 1, &at);
    return rows;
}

START_TEST(the_page_decodes_every_code_of_16_bits) {
    uint32_t *codes = scratch(1 << 16, sizeof *codes);
    for (uint32_t code = 0; code < 1 << 16; code++)
        codes[code] = code;
    ck_assert_double_le(largest_difference(hexband_tables[2].bands, 16, codes, 1 << 16), TOLERANCE);
}
END_TEST

START_TEST(the_examples_on_the_page_are_right) {
    double cells[16 * 5] = {0};
    const size_t count = read_table(cells, 16, 5, "| `bits` | Code |");
    ck_assert_uint_ge(count, 4);
    for (const double *row = cells; row < cells + 5 * count; row += 5) {
        normal unpacked;
        unpack_codes(open_spec("hexband:bits=%g", row[0]), &unpacked, &(uint32_t){(uint32_t)row[1]},
                     1);
        ck_assert_double_le(chord(widened(unpacked), (point){row[2], row[3], row[4]}), TOLERANCE);
    }
}
END_TEST

/* Random codes, the last one, and those on either side of the start of every ring. */
START_TEST(the_steps_decode_every_width) {
    enum { RANDOM = 50000, ROOM = 200000 };
    const hexband_table *table = &hexband_tables[_i];
    const int bits = HEXBAND_LEAST_BITS + 2 * _i;
    const uint32_t last = UINT32_MAX >> (32 - bits);
    uint32_t *codes = scratch(ROOM, sizeof *codes), start = 0;
    uint64_t seed = 1;
    size_t count = 0;
    while (count < RANDOM)
        codes[count++] = (uint32_t)random_bits(&seed) & last;
    for (const hexband_band *band = table->bands; band < table->bands + table->count; band++)
        for (int32_t ring = 0; ring < band->rings; ring++, start += (uint32_t)band->columns) {
            codes[count++] = start;
            codes[count++] = (start - 1) & last;
        }
    ck_assert_double_le(largest_difference(table->bands, bits, codes, count), TOLERANCE);
}
END_TEST

START_TEST(the_claims_on_the_page_are_hexbands) {
    assert_contains(read_file(scratch_text("%s/docs/reference/codecs.md", source_dir), NULL),
                    "From 16 to 30 bits, its claimed largest error is at most 1.021 times");
    for (int bits = 16; bits <= 30; bits += 2) {
        const double bound_deg = 2.1993 / sqrt(ldexp(1, bits)) * 180 / M_PI;
        const npk_codec *codec = open_spec("hexband:bits=%d", bits);
        ck_assert_double_le(npk_codec_instance(codec)->max_error_deg / bound_deg, 1.021);
    }
}
END_TEST

/* A cell is "mean / largest". Fewer samples than the page's leave some room. */
static void check_errors(char *row) {
    const char *name = scratch_text("%.*s", (int)strcspn(row, "`"), row);
    for (int bits = 16; bits <= 32; bits += 8) {
        const double mean = strtod(strchr(row, '|') + 1, &row), largest = strtod(row + 2, &row);
        const npk_codec *codec = open_spec("%s%cbits=%d", name, strchr(name, ':') ? ',' : ':',
                                           strcmp(name, "xyz") == 0 ? bits / 3 * 3 : bits);
        const accuracy measured = measure_accuracy(codec, domain_of(codec), 200000, 1);
        ck_assert_msg(fabs(measured.mean_deg / mean - 1) <= 0.015 &&
                          fabs(measured.max_deg / largest - 1) <= 0.04,
                      "%s: %g / %g", npk_codec_spec(codec), measured.mean_deg, measured.max_deg);
    }
}

START_TEST(the_errors_on_the_page_are_right) {
    size_t checked = 0;
    for (char *at = find_table("| Spec | 16 bits |"); at[1] == '|'; at = strchr(at + 1, '\n'))
        if (at[3] == '`') {
            check_errors(at + 4);
            checked++;
        }
    ck_assert_uint_ge(checked, 11);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_errors_on_the_page_are_right);
    tcase_add_test(tests, the_claims_on_the_page_are_hexbands);
    tcase_add_test(tests, the_page_decodes_every_code_of_16_bits);
    tcase_add_test(tests, the_examples_on_the_page_are_right);
    tcase_add_loop_test(tests, the_steps_decode_every_width, 0, COUNT_OF(hexband_tables));
}
