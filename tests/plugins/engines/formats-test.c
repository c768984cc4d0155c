/* What docs/reference/engines.md says of each format's bytes, errors and flaws. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "peer.h"

static const char *const listed[] = {
    "meshopt:bits=16", "meshopt:bits=24", "meshopt:bits=32", "cesium:bits=16", "cesium:bits=32",
    "draco:bits=16",   "draco:bits=20",   "draco:bits=32",   "godot:bits=32",  "unity:bits=24",
};

/* (0.36, -0.48, -0.8) is (29/41, -32/41) in the square, and for Draco (-12/41, -20/41). */
static char *example_bytes(const char *spec) {
    const npk_codec *codec = open_spec("%s", spec);
    uint8_t code[4] = {0};
    ck_assert_int_eq(npk_pack(codec, code, 0, (float[]){0.36f, -0.48f, -0.8f}, 0, 1, NULL), NPK_OK);
    char *text = scratch_text("%02x %02x %02x %02x", code[0], code[1], code[2], code[3]);
    text[3 * npk_codec_code_size(codec) - 1] = '\0';
    return text;
}

START_TEST(narrow_meshopt_codes_are_sign_extended) {
    ck_assert_str_eq(example_bytes("meshopt:bits=8"), "05 fb");
}
END_TEST

START_TEST(the_page_gives_the_bytes_and_errors) {
    char *at = after_in_engines_page(
        scratch_text("| `%s` | `%s` |", listed[_i], example_bytes(listed[_i])), "# Engine");
    for (int precise = 0; precise < 2; precise++) {
        const npk_codec *codec = open_spec("%s,precise=%s", listed[_i], precise ? "true" : "false");
        const accuracy measured = measure_accuracy(codec, WHOLE_SPHERE, 200000, 1);
        assert_errors_stated(&at, measured.mean_deg, measured.max_deg);
    }
}
END_TEST

/* These share a grid with `oct`, whose search is the core's. */
static const char *const same_grid[][2] = {
    {"meshopt:bits=16", "oct:bits=16"},
    {"meshopt:bits=32", "oct:bits=32"},
    {"cesium:bits=16", "oct:bits=16,storage=unorm"},
    {"cesium:bits=32", "oct:bits=32,storage=unorm"},
    {"godot:bits=32", "oct:bits=32,storage=unorm"},
    {"meshopt:bits=24", "oct:bits=24"},
    {"unity:bits=24", "oct:bits=24,storage=unorm"},
};

START_TEST(precise_is_as_near_as_the_cores_search) {
    const inputs given = unit_inputs(20000, 1000);
    normal *ours = scratch(given.count, sizeof *ours), *cores = scratch(given.count, sizeof *cores);
    round_trip(open_spec("%s,precise=true", same_grid[_i][0]), ours, given.normals, given.count,
               NULL);
    round_trip(open_spec("%s,precise=true", same_grid[_i][1]), cores, given.normals, given.count,
               NULL);
    size_t farther = 0;
    for (size_t i = 0; i < given.count; i++)
        farther += !(degrees_between(ours[i], given.normals[i]) <=
                     degrees_between(cores[i], given.normals[i]) + 1e-5);
    free(given.normals);
    ck_assert_uint_eq(farther, 0);
}
END_TEST

static double drift_deg(const char *spec) {
    enum { COUNT = 20000, ROUND_TRIPS = 30 };
    const npk_codec *codec = open_spec("%s", spec);
    normal *first = scratch(COUNT, sizeof *first), *last = scratch(COUNT, sizeof *last);
    random_normals(first, COUNT, WHOLE_SPHERE, &(uint64_t){1});
    round_trip(codec, first, first, COUNT, NULL);
    memcpy(last, first, COUNT * sizeof *last);
    for (int trip = 1; trip < ROUND_TRIPS; trip++)
        round_trip(codec, last, last, COUNT, NULL);
    double largest = 0;
    for (size_t i = 0; i < COUNT; i++)
        if (degrees_between(first[i], last[i]) > largest)
            largest = degrees_between(first[i], last[i]);
    return largest;
}

START_TEST(godot_drifts_unless_precise) {
    ck_assert_double_gt(drift_deg("godot"), 0.05);
    ck_assert_double_lt(drift_deg("godot:precise=true"), 1e-5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, narrow_meshopt_codes_are_sign_extended);
    tcase_add_loop_test(tests, the_page_gives_the_bytes_and_errors, 0, COUNT_OF(listed));
    tcase_add_loop_test(tests, precise_is_as_near_as_the_cores_search, 0, COUNT_OF(same_grid));
    tcase_add_test(tests, godot_drifts_unless_precise);
}
