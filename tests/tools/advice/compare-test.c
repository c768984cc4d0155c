/* Which codecs `normpack compare` takes, what it measures and how it prints that. */
#include <stdlib.h>

#include "results.h"

/* A config with these sections, and the built plugins at hand. */
static void write_config(const char *sections) {
    write_text("own.ini",
               scratch_text("[normpack]\nplugin_dir = %s/lib/normpack\n%s", build_dir, sections));
}

#define SOME_CODECS                                                                                \
    "[naive]\nplugin = naive.so\n[xyz]\nplugin = xyz.so\n[oct]\nplugin = oct.so\n"                 \
    "[halves]\nplugin = stereographic.so\nstorage = half\n"

START_TEST(the_sphere_gives_the_models_figures) {
    const json_t *results = compare("--codec oct --codec cryengine3 --codec naive");
    const json_t *oct = row_of(results, "oct"), *naive = row_of(results, "naive");
    ck_assert_str_eq(text_at(oct, "spec"), npk_codec_spec(open_spec("oct")));
    ck_assert_double_eq(number_at(results, "invalid"), 0);
    ck_assert_double_eq(number_at(oct, "bits"), 16);
    assert_near(number_at(oct, "mean_deg"), 0.3366, 0.003);
    assert_near(number_at(oct, "max_deg"), 0.957, 0.01);
    assert_near(number_at(oct, "bound_ratio"), 0.957 / 0.4922, 0.01);
    assert_near(number_at(row_of(results, "cryengine3"), "max_deg"), 11.5, 0.05);
    /* Half the sphere is mirrored, by twice its latitude: 2 (pi/2 - 1) radians on average. */
    assert_near(number_at(naive, "out_of_domain"), number_at(results, "count") / 2, 0.01);
    assert_near(number_at(naive, "mean_deg"), (M_PI / 2 - 1) * 180 / M_PI + 0.472 / 2, 0.01);
    assert_near(number_at(naive, "p99_deg"), 2 * asin(0.98) * 180 / M_PI, 0.003);
}
END_TEST

START_TEST(every_entry_is_listed_by_size_then_mean_error) {
    npk_registry *registry;
    ck_assert_int_eq(npk_registry_open(&registry, NULL, NULL), NPK_OK);
    const json_t *rows = rows_of(compare(""));
    ck_assert_uint_eq(json_array_size(rows), npk_registry_count(registry));
    npk_registry_close(registry);
    double last = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const double place =
            1000 * ceil(number_at(row, "stored_bits") / 8) + number_at(row, "mean_deg");
        ck_assert_double_ge(place, last);
        last = place;
    }
}
END_TEST

START_TEST(the_table_aligns_its_decimal_points) {
    write_config(SOME_CODECS);
    char *table = shell_ok("normpack --config own.ini compare");
    assert_contains(table, " in 16 bits: oct:bits=16,precise=true\n");
    size_t rows = 0, first = 0, last = 0;
    for (const char *line; (line = strsep(&table, "\n"));) {
        ck_assert_uint_le(strlen(line), 100);
        if (!strstr(line, ",facing=") || !strchr(line, '.'))
            continue;
        if (rows++ == 0)
            first = strcspn(line, "."), last = strlen(line);
        ck_assert_uint_eq(strcspn(line, "."), first);
        ck_assert_uint_eq(strlen(line), last);
    }
    ck_assert_uint_eq(rows, 4);
}
END_TEST

START_TEST(a_budget_takes_the_widest_form_that_fits) {
    write_config(SOME_CODECS);
    const json_t *results = compare("--config own.ini --bits 23");
    ck_assert_double_eq(number_at(row_of(results, "oct"), "bits"), 22);
    ck_assert_double_eq(number_at(row_of(results, "xyz"), "bits"), 21);
    ck_assert_ptr_null(row_of(results, "halves"));
    assert_contains(shell_ok("normpack compare --config own.ini --bits 23 --all"),
                    "No form within 23 bits:\n  halves\n");

    results = compare("--bits 24 --codec oct:bits=8 --codec naive");
    ck_assert_double_eq(number_at(row_of(results, "oct"), "bits"), 8);
    ck_assert_double_eq(number_at(row_of(results, "naive"), "bits"), 24);
    /* Its 12 bits for each component are stored in 16. */
    ck_assert_double_eq(number_at(row_of(compare("--bits 24 --codec meshopt"), "meshopt"), "bits"),
                        16);
}
END_TEST

START_TEST(picked_codecs_face_the_data_and_named_ones_do_not) {
    write_config(SOME_CODECS);
    const json_t *results =
        compare("--config own.ini --scene --also $BUILD/lib/normpack/hemioct.so");
    assert_contains(text_at(row_of(results, "/"), "spec"), "facing=-z");
    assert_contains(text_at(row_of(results, "oct"), "spec"), "facing=+z"); /* it would not gain */
    results = compare("--scene --codec hemioct");
    assert_contains(text_at(row_of(results, "hemioct"), "spec"), "facing=+z");
}
END_TEST

START_TEST(broken_plugins_leave_the_rest_usable) {
    write_config(scratch_text("[gone]\nplugin = gone.so\n[oct]\nplugin = oct.so\n[crashes]\n"
                              "plugin = %s/tests/tools/advice/.libs/awkward.so\ncrash = true\n",
                              build_dir));
    const shell_result result = shell("normpack --config own.ini compare --json");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "leaving out gone");
    assert_contains(result.err, "leaving out crashes: it crashed");
    ck_assert_uint_eq(json_array_size(rows_of(parsed(result.out))), 1);
}
END_TEST

START_TEST(picked_codecs_turn_to_a_files_normals) {
    write_config(SOME_CODECS);
    shell_ok("(echo 0 0.6 -0.8; for i in 1 2 3 4 5 6; do "
             "printf '%%s 0.8\\n' '0.6 0' '-0.6 0' '0 0.6' '0 -0.6'; done) >in.txt");
    const json_t *naive = row_of(compare("--config own.ini in.txt"), "naive");
    assert_contains(text_at(naive, "spec"), "facing=+z");
    ck_assert_double_eq(number_at(naive, "out_of_domain"), 1);
    assert_near(number_at(naive, "max_deg"), 2 * asin(0.8) * 180 / M_PI, 0.01);
    assert_near(number_at(naive, "mean_deg"), number_at(naive, "max_deg") / 25, 0.03);
}
END_TEST

START_TEST(a_strangers_plugin_joins_the_picked_ones) {
    write_config(SOME_CODECS);
    const json_t *results = compare("--config own.ini --scene --bits 20 --also " AWKWARD);
    ck_assert_uint_eq(json_array_size(rows_of(results)), 4);
    assert_contains(text_at(row_of(results, "/"), "name"), "awkward.so:bits=16,facing=-z");
}
END_TEST

START_TEST(bad_normals_are_counted_and_left_out) {
    const normal normals[] = {
        {0, 0, 3e38f}, {1e-40f, 0, 0}, {0, 0, 0}, {NAN, 0, 1}, {0, INFINITY, 0}};
    write_file("in.f32", normals, sizeof normals);
    const shell_result result = shell("normpack compare in.f32 --range signed --json --codec oct");
    assert_contains(result.err, "3 of 5 normals");
    assert_contains(result.err, "index 2");
    const json_t *results = parsed(result.out);
    ck_assert_double_eq(number_at(results, "count"), 5);
    ck_assert_double_eq(number_at(results, "invalid"), 3);
    ck_assert_double_eq(number_at(row_of(results, "oct"), "max_deg"), 0);

    write_file("in.f32", normals + 2, 3 * sizeof *normals);
    assert_contains(shell("normpack compare in.f32").err, "every normal is zero, NaN or infinite");
}
END_TEST

START_TEST(one_normal_in_a_hundred_is_worse_than_the_percentile) {
    normal normals[200]; /* which naive mirrors by 0.5 to 100 degrees, in no order */
    for (int i = 0; i < 200; i++)
        normals[i * 77 % 200] = normal_at_height(1, 0, sin((i + 1) * M_PI / 720));
    write_file("in.f32", normals, sizeof normals);
    assert_near(number_at(row_of(compare("in.f32 --codec naive:bits=32"), "naive"), "p99_deg"), 99,
                0.001);
}
END_TEST

START_TEST(a_file_name_stays_text) {
    write_text("\"\\\033[2J.txt", "0 0 1\n");
    ck_assert_str_eq(text_at(compare("--codec oct *.txt"), "input"), "\"\\\033[2J.txt");
    assert_contains(shell_ok("normpack compare --codec oct *.txt"), "\"\\\\x1B[2J.txt");
}
END_TEST

START_TEST(progress_shows_on_a_terminal_only) {
    ck_assert_str_eq(shell("normpack compare --codec oct").err, "");
    assert_contains(shell_ok("script -qec 'normpack compare --codec oct' /dev/null"),
                    "[0/100] measuring");
}
END_TEST

static const struct {
    const char *arguments, *message;
} refusals[] = {
    {"--bits 7", "from 8 to 32"},
    {"--bits 8 --codec xyz", "xyz has no form that stores at most 8 bits"},
    {"--codec nothing", "oct"},
    {"--codec " AWKWARD ":crash=true", "crashed"},
    {"--scene in.txt", "not both"},
    {"--flip-y", "for an input file"},
    {"--fov 90", "for the built-in scene"},
    {"--scene --pitch 90 --fov 10", "only sky"},
};

START_TEST(bad_usage_is_explained) {
    const shell_result result = shell("normpack compare %s", refusals[_i].arguments);
    ck_assert_int_eq(result.status, EXIT_BAD_INPUT);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, refusals[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_sphere_gives_the_models_figures);
    tcase_add_test(tests, every_entry_is_listed_by_size_then_mean_error);
    tcase_add_test(tests, the_table_aligns_its_decimal_points);
    tcase_add_test(tests, a_budget_takes_the_widest_form_that_fits);
    tcase_add_test(tests, picked_codecs_face_the_data_and_named_ones_do_not);
    tcase_add_test(tests, picked_codecs_turn_to_a_files_normals);
    tcase_add_test(tests, a_strangers_plugin_joins_the_picked_ones);
    tcase_add_test(tests, bad_normals_are_counted_and_left_out);
    tcase_add_test(tests, one_normal_in_a_hundred_is_worse_than_the_percentile);
    tcase_add_test(tests, a_file_name_stays_text);
    tcase_add_test(tests, broken_plugins_leave_the_rest_usable);
    tcase_add_test(tests, progress_shows_on_a_terminal_only);
    tcase_add_loop_test(tests, bad_usage_is_explained, 0, COUNT_OF(refusals));
}
