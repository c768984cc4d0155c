/* What `normpack compare --html` puts in its page. */
#include <stdlib.h>

#include "page.h"
#include <tests/tools/render/images.h>

START_TEST(the_input_is_named_without_its_folder) {
    shell_ok("mkdir \"client's secret\"");
    write_torus("client's secret/ring.obj");
    shell_ok("echo 'vn 0 0 0' >>\"client's secret/ring.obj\" && "
             "echo 'f 1//404 2//404 3//404' >>\"client's secret/ring.obj\"");
    assert_contains(
        shell_ok("normpack compare \"$PWD/client's secret/ring.obj\" --codec oct --html page.html"),
        "/page.html\n");
    const json_t *report = report_in("page.html");
    ck_assert_str_eq(text_at(report, "input"), "ring.obj");
    assert_contains(json_string_value(json_array_get(json_object_get(report, "warnings"), 0)),
                    "ring.obj: ");
    ck_assert_int_eq(shell("grep -e 's secret' -e \"$PWD\" page.html").status, 1);
}
END_TEST

START_TEST(a_piped_input_still_has_its_pictures) {
    write_torus("ring.obj");
    write_text("page.html", shell_ok("grep ^vn ring.obj | cut -c4- | "
                                     "normpack compare - --codec oct:bits=16 --html -"));
    const json_t *report = report_in("page.html");
    ck_assert_str_eq(text_at(report, "input"), "the standard input");
    ck_assert_str_eq(text_at(json_object_get(report, "gallery"), "subject"), "scene");
    const json_t *sides = json_object_get(json_object_get(report, "atlas"), "sides");
    assert_near(number_at(json_array_get(sides, 0), "share"), 0.5, 0.1);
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
    tcase_add_test(tests, the_input_is_named_without_its_folder);
    tcase_add_test(tests, a_piped_input_still_has_its_pictures);
    tcase_add_test(tests, a_noisy_map_still_gives_a_small_page);
    tcase_add_test(tests, a_failure_keeps_what_was_there);
}
