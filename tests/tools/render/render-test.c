/* The pictures that `normpack render` writes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "images.h"

static image render(const char *arguments) {
    shell_ok("normpack render -o out.png %s", arguments);
    return load("out.png");
}

/* x and y are fractions of the picture. */
static const uint8_t *at(image of, double x, double y) {
    return of.pixels[(size_t)(y * of.height) * of.width + (size_t)(x * of.width)];
}

static int largest_gap(image a, image b) {
    int largest = 0;
    for (size_t i = 0; i < (size_t)a.width * a.height; i++)
        largest = (int)fmax(largest, abs(a.pixels[i][1] - b.pixels[i][1]));
    return largest;
}

/* The largest step in brightness down a line across the near floor. */
static int hardest_stripe(image of) {
    int hardest = 0;
    for (size_t y = of.height * 7 / 10; y < of.height; y++) {
        const size_t i = y * of.width + of.width * 3 / 10;
        hardest = (int)fmax(hardest, abs(of.pixels[i][1] - of.pixels[i - of.width][1]));
    }
    return hardest;
}

#define SMALL "--width 320 "
#define ON_LEFT_WALL 0.05, 0.4
#define IN_SKY 0.5, 0.02

START_TEST(a_fine_codec_looks_exact_and_naive_lights_a_wall_wrongly) {
    const image exact = render(SMALL "--mode exact");
    ck_assert_uint_eq(exact.height, 180);
    ck_assert_int_le(largest_gap(exact, render(SMALL "--codec oct:bits=32")), 1);
    ck_assert_int_ge(at(render(SMALL "--codec naive"), ON_LEFT_WALL)[0],
                     at(exact, ON_LEFT_WALL)[0] + 40);
}
END_TEST

START_TEST(stalker_stripes_the_floor) {
    ck_assert_int_ge(hardest_stripe(render(SMALL "--codec stalker")), 8);
    ck_assert_int_le(hardest_stripe(render(SMALL "--codec oct:facing=-z")), 2);
}
END_TEST

START_TEST(the_difference_is_amplified_by_the_gain) {
    const int gap = at(render(SMALL "--codec naive"), ON_LEFT_WALL)[0] -
                    at(render(SMALL "--mode exact"), ON_LEFT_WALL)[0];
    const image difference = render(SMALL "--codec naive --mode difference --gain 3");
    ck_assert_int_le(abs(at(difference, ON_LEFT_WALL)[0] - 3 * gap), 3);
    ck_assert_int_eq(at(difference, IN_SKY)[2], 0);
}
END_TEST

START_TEST(the_heat_map_agrees_with_its_legend) {
    /* naive is 39.8 degrees off on this wall, and the fourth of six stops is a quarter of the top.
     */
    const image heat = render("--width 600 --codec naive:bits=32 --mode error --hottest 159.2");
    const uint8_t *wall = at(heat, ON_LEFT_WALL),
                  *legend = at(heat, 3.5 / 6, 1 - 18.0 / heat.height);
    for (int channel = 0; channel < 3; channel++)
        ck_assert_int_le(abs(wall[channel] - legend[channel]), 3);
    ck_assert_int_gt(wall[0], 200);
}
END_TEST

START_TEST(the_camera_can_be_aimed) {
    const image usual = render(SMALL "--mode exact");
    ck_assert_int_eq(largest_gap(usual, render(SMALL "--mode exact --fov 60 --yaw 20 --pitch -6")),
                     0);
    ck_assert_int_gt(largest_gap(usual, render(SMALL "--mode exact --fov 90")), 50);
    ck_assert_int_gt(largest_gap(usual, render(SMALL "--mode exact --yaw 0")), 50);
    const uint8_t *overhead = at(render(SMALL "--mode exact --pitch 90"), 0.5, 0.5);
    ck_assert_int_gt(overhead[2], overhead[0] + 50);
}
END_TEST

/* Two texels: one tilts up, and one down. */
static void write_map(void) {
    save("map.png", (image){2, 1, (uint8_t[][3]){{128, 204, 230}, {128, 51, 230}}});
}

START_TEST(a_map_is_lit_from_above) {
    write_map();
    const image lit = render("map.png --codec oct"),
                flipped = render("map.png --codec oct --flip-y");
    ck_assert(lit.width == 2 && lit.height == 1);
    ck_assert_int_gt(lit.pixels[0][0], lit.pixels[1][0] + 30);
    ck_assert_mem_eq(lit.pixels[0], flipped.pixels[1], 3);
    ck_assert_int_gt(largest_gap(lit, render("map.png --codec naive:facing=-z")), 30);
}
END_TEST

START_TEST(a_map_gets_a_codec_that_can_be_filtered) {
    write_map();
    assert_contains(
        shell_ok("normpack compare map.png --codec hexband:bits=32 --codec xyz:bits=30"),
        "a filtered texture in 32 bits: xyz:bits=30,");
}
END_TEST

static const struct {
    const char *arguments, *message;
} refusals[] = {
    {"-o old.png", "--codec"},
    {"-o old.png --codec oct --mode heat", "lit, difference, error or exact"},
    {"-o old.png --codec oct --gain 2", "--mode difference"},
    {"-o old.png --codec oct --mode difference --gain 0", "from 1 to"},
    {"-o old.png --codec oct --fov 180", "from 1 to 170"},
    {"-o old.png --codec oct mesh.obj", "PNG or EXR"},
    {"-o old.png --codec oct missing.png", "missing.png"},
    {"-o old.png --codec oct ./old.png", "also the input"},
    {"-o new.jpg --codec oct", ".png"},
};

START_TEST(bad_usage_is_explained_and_loses_nothing) {
    write_text("old.png", "\x89PNG old");
    const shell_result result = shell("normpack render %s", refusals[_i].arguments);
    ck_assert_int_eq(result.status, EXIT_BAD_INPUT);
    assert_contains(result.err, refusals[_i].message);
    ck_assert_str_eq(read_file("old.png", NULL), "\x89PNG old");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_fine_codec_looks_exact_and_naive_lights_a_wall_wrongly);
    tcase_add_test(tests, stalker_stripes_the_floor);
    tcase_add_test(tests, the_difference_is_amplified_by_the_gain);
    tcase_add_test(tests, the_heat_map_agrees_with_its_legend);
    tcase_add_test(tests, the_camera_can_be_aimed);
    tcase_add_test(tests, a_map_is_lit_from_above);
    tcase_add_test(tests, a_map_gets_a_codec_that_can_be_filtered);
    tcase_add_loop_test(tests, bad_usage_is_explained_and_loses_nothing, 0, COUNT_OF(refusals));
}
