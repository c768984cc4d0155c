/* What hexband promises beyond its error, at every width. */
#include <string.h>

#include <plugins/hexband/tables.h>

#include "points.h"

static int bits_of(int table) { return HEXBAND_LEAST_BITS + 2 * table; }

static const npk_codec *open_table(int table, bool precise) {
    return open_spec("hexband:bits=%d,precise=%s", bits_of(table), precise ? "true" : "false");
}

/* Signs of zeros included. */
static bool same_floats(normal a, normal b) {
    uint32_t a_bits[3], b_bits[3];
    memcpy(a_bits, &a, sizeof a);
    memcpy(b_bits, &b, sizeof b);
    return memcmp(a_bits, b_bits, sizeof a_bits) == 0;
}

START_TEST(the_axes_are_exact_and_code_zero_is_up) {
    const normal axes[6] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (int precise = 0; precise < 2; precise++) {
        uint32_t codes[6];
        normal decoded[6];
        pack_codes(open_table(_i, precise), codes, axes, 6);
        unpack_codes(open_table(_i, precise), decoded, codes, 6);
        for (int i = 0; i < 6; i++)
            ck_assert_msg(same_floats(axes[i], decoded[i]), "%d bits, axis %d", bits_of(_i), i);
        ck_assert_uint_eq(codes[0], 0);
    }
}
END_TEST

START_TEST(the_top_bit_negates_the_normal) {
    enum { RANDOM = 20000, ROOM = RANDOM + HARD_NORMALS_MAX };
    const npk_codec *codec = open_table(_i, false);
    normal *given = scratch(ROOM, sizeof *given);
    uint32_t *codes = scratch(ROOM, sizeof *codes), *opposites = scratch(ROOM, sizeof *codes);
    random_normals(given, RANDOM, WHOLE_SPHERE, &(uint64_t){1});
    const size_t count = RANDOM + hard_normals(given + RANDOM, WHOLE_SPHERE);
    pack_codes(codec, codes, given, count);
    for (size_t i = 0; i < count; i++)
        given[i] = (normal){-given[i].x, -given[i].y, -given[i].z};
    pack_codes(codec, opposites, given, count);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += (codes[i] ^ opposites[i]) != 1u << (bits_of(_i) - 1);
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

/* Of the indices from `first` up to `end`, with either sign: how many fail to come back as the same
 * code. Those from `spare` on are never written, and must come back as some code that is. */
static size_t unstable_codes(const npk_codec *codec, uint32_t first, uint32_t end, uint32_t spare) {
    enum { BATCH = 1024 };
    const uint32_t sign = 1u << (npk_codec_request(codec)->bits - 1);
    uint32_t codes[BATCH], again[BATCH];
    normal decoded[BATCH];
    size_t unstable = 0;
    for (uint32_t count; first < end; first += count / 2) {
        count = end - first < BATCH / 2 ? 2 * (end - first) : BATCH;
        for (uint32_t i = 0; i < count; i++)
            codes[i] = (first + i / 2) | sign * (i & 1);
        unpack_codes(codec, decoded, codes, count);
        pack_codes(codec, again, decoded, count);
        for (uint32_t i = 0; i < count; i++)
            unstable += first + i / 2 < spare ? again[i] != codes[i] : (again[i] & ~sign) >= spare;
    }
    return unstable;
}

/* The same code gives the same floats. Wide tables have too many codes to try: there it is the two
 * rings at each end of each band, and the seam of every other ring. */
START_TEST(written_codes_survive_unpacking_and_packing) {
    const hexband_table *table = &hexband_tables[_i];
    const uint32_t indices = 1u << (bits_of(_i) - 1);
    uint32_t spare = 0;
    for (int b = 0; b < table->count; b++)
        spare += (uint32_t)(table->bands[b].rings * table->bands[b].columns);
    spare -= (uint32_t)table->bands[table->count - 1].columns / 2;

    const npk_codec *codec = open_table(_i, false);
    size_t unstable =
        bits_of(_i) <= 18 ? unstable_codes(open_table(_i, true), 0, indices, spare) : 0;
    uint32_t first = 0;
    for (const hexband_band *band = table->bands; band < table->bands + table->count; band++) {
        for (int32_t ring = 0; ring < band->rings; ring++, first += (uint32_t)band->columns) {
            const bool whole = bits_of(_i) <= 24 || ring < 2 || ring >= band->rings - 2;
            const uint32_t end = first + (whole ? (uint32_t)band->columns : 4);
            unstable += unstable_codes(codec, whole ? first : first - 4,
                                       end < indices ? end : indices, spare);
        }
    }
    ck_assert_msg(!unstable, "%d bits: %zu codes moved", bits_of(_i), unstable);
}
END_TEST

START_TEST(precise_agrees_with_a_full_search) {
    const npk_codec *codec = open_table(0, true);
    ck_assert_double_le(full_search(codec, EVERYWHERE, 20000, 0, 4095).regret, 3e-7);
    /* Rounding keeps to one band, so the search has something to find. */
    ck_assert_double_gt(full_search(open_table(0, false), EVERYWHERE, 2000, 0, 4095).regret, 1e-3);
}
END_TEST

/* The first bands of a wide table have the least regular cells. */
START_TEST(precise_finds_the_nearest_point_around_the_pole) {
    const npk_codec *codec = open_table(_i, true);
    const cap around = cap_of_points(500, bits_of(_i), +1);
    ck_assert_double_le(full_search(codec, around, 2000, 0, 40000).regret, 3e-7);
}
END_TEST

START_TEST(the_generator_prints_the_shipped_table) {
    const char *printed = shell_ok("\"$BUILD\"/plugins/hexband/design 24");
    assert_contains(printed, "24 bits");
    assert_contains(read_file(scratch_text("%s/plugins/hexband/tables.h", source_dir), NULL),
                    printed);
}
END_TEST

void add_tests(TCase *tests) {
    const int tables = COUNT_OF(hexband_tables);
    tcase_add_loop_test(tests, the_axes_are_exact_and_code_zero_is_up, 0, tables);
    tcase_add_loop_test(tests, the_top_bit_negates_the_normal, 0, tables);
    tcase_add_loop_test(tests, written_codes_survive_unpacking_and_packing, 0, tables);
    tcase_add_test(tests, precise_agrees_with_a_full_search);
    tcase_add_loop_test(tests, precise_finds_the_nearest_point_around_the_pole, 2, tables);
    tcase_add_test(tests, the_generator_prints_the_shipped_table);
}
