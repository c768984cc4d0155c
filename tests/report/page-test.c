/* What `normpack compare --html` puts in its page. */
#include <stdlib.h>

#include "images.h"
#include "results.h"

static const json_t *report_in(const char *path) {
    static const char opening[] = "<script id=\"report\" type=\"application/json\">";
    char *start = strstr(read_file(path, NULL), opening);
    ck_assert(start);
    start += strlen(opening);
    *strchrnul(start, '<') = '\0';
    return parsed(start);
}

static const json_t *recommended_in(const json_t *report) {
    return json_array_get(rows_of(report), (size_t)number_at(report, "recommended"));
}

static const struct {
    const char *codecs, *best;
} choices[] = {
    {"--codec naive --codec oct:bits=32 --codec stereographic:scale=1.5", "stereographic"},
    {"--codec meshopt --codec oct --codec draco", "oct"},
    {"--codec naive --codec " AWKWARD, "awkward"},
};

START_TEST(the_section_to_paste_opens_the_recommended_codec) {
    write_text("in.txt", "0.1 0.2 0.9\n0.69 -0.7 0.02\n");
    assert_contains(shell_ok("normpack compare in.txt --html page.html %s", choices[_i].codecs),
                    "/page.html\n");
    const json_t *report = report_in("page.html");
    const char *spec = text_at(recommended_in(report), "spec");
    assert_contains(spec, scratch_text("%s:", choices[_i].best));
    write_text("own.ini", scratch_text("[normpack]\nplugin_dir = %s/lib/normpack\n%s", build_dir,
                                       text_at(report, "ini")));
    assert_contains(shell_ok("normpack --config own.ini info normals"), scratch_text("%s\n", spec));
}
END_TEST

START_TEST(each_curve_has_one_point_for_each_size) {
    shell_ok("normpack compare --html page.html --codec oct --codec meshopt");
    const json_t *report = report_in("page.html");
    ck_assert_uint_eq(json_array_size(json_object_get(row_of(report, "meshopt"), "curve")), 2);
    const json_t *curve = json_object_get(row_of(report, "oct"), "curve");
    ck_assert_uint_eq(json_array_size(curve), 13);
    ck_assert_double_eq(number_at(json_array_get(curve, 8), "bits"), 24);
    assert_near(number_at(json_array_get(curve, 8), "mean_deg"), 0.0209, 0.02);
    assert_near(number_at(json_array_get(curve, 8), "max_deg"), 0.0594, 0.02);
}
END_TEST

static void write_noisy_map(uint32_t side) {
    const image map = {side, side, scratch((size_t)side * side, 3)};
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)side * side; i++) {
        normal n;
        random_normals(&n, 1, (zone){0.3f, 1}, &seed);
        for (int channel = 0; channel < 3; channel++)
            map.pixels[i][channel] =
                (uint8_t)(127.5 * (const float[]){n.x, n.y, n.z}[channel] + 128);
    }
    save("noise.png", map);
}

START_TEST(a_noisy_map_still_gives_a_small_page) {
    write_noisy_map(768);
    shell_ok("normpack compare noise.png --html page.html $(for bits in 8 10 12 14 16 18; do "
             "echo --codec oct:bits=$bits; done)");
    size_t size;
    read_file("page.html", &size);
    ck_assert_msg(size > 3000000 && size < 8000000, "%zu bytes", size);
}
END_TEST

START_TEST(a_failure_keeps_what_was_there) {
    write_text("page.html", "old");
    write_text("mesh.obj", "old");
    ck_assert_int_eq(shell("normpack compare missing.txt --html page.html").status, EXIT_BAD_INPUT);
    assert_contains(shell("normpack compare --html mesh.obj").err, "named like an input");
    ck_assert_str_eq(shell_ok("cat page.html mesh.obj"), "oldold");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_section_to_paste_opens_the_recommended_codec, 0,
                        COUNT_OF(choices));
    tcase_add_test(tests, each_curve_has_one_point_for_each_size);
    tcase_add_test(tests, a_noisy_map_still_gives_a_small_page);
    tcase_add_test(tests, a_failure_keeps_what_was_there);
}
