/* What the classic schemes are known for, through the commands in docs/reference/artifacts.md. */
#include <tests/tools/advice/results.h>

/* Each test runs at 8+8 bits, at 16+16 and in half floats. */
enum { FORMS = 3 };
static const char *const forms[FORMS] = {"bits=16", "bits=32", "storage=half"};
#define BY_FORM(...) ((const double[FORMS]){__VA_ARGS__})[_i]

/* `specs` are separated by spaces. Each ends in ':' or ',', and gets the form appended. */
static const json_t *in_scene(const char *specs, int form) {
    return compare("--scene $(for spec in %s; do echo --codec ${spec}%s; done)", specs,
                   forms[form]);
}

static double figure_of(const json_t *results, const char *start, const char *key) {
    return number_at(row_of(results, start), key);
}

START_TEST(naive_is_wrong_under_perspective_at_any_depth) {
    const json_t *results = compare("--scene --codec naive:%s", forms[_i]);
    const json_t *naive = row_of(results, "naive");
    assert_near(number_at(naive, "out_of_domain") / number_at(results, "count"), 0.178, 0.02);
    assert_near(number_at(naive, "max_deg"), 40, 0.02);
    /* The wall is mirrored by twice the yaw, for as long as it is in view. */
    results = compare("--scene --yaw 38 --codec naive:%s", forms[_i]);
    assert_near(figure_of(results, "naive", "max_deg"), 76, 0.02);
}
END_TEST

START_TEST(stalker_jumps_where_z_is_near_0) {
    const json_t *results = in_scene("stalker: oct:facing=-z,", _i);
    assert_near(figure_of(results, "stalker", "jump_deg"), BY_FORM(15.8, 0.945, 2.53), 0.1);
    /* At 16+16, whether a turn passes right through the corner of a cell is down to rounding. */
    assert_near(figure_of(results, "oct", "jump_deg"), BY_FORM(1.11, 0.006, 0.0626),
                BY_FORM(0.1, 0.3, 0.1));
}
END_TEST

START_TEST(cryengine3_jumps_at_the_pole_that_no_camera_sees) {
    const json_t *results = in_scene("cryengine3:facing=+z, cryengine3:facing=-z,", _i);
    assert_near(figure_of(results, "cryengine3:facing=+z", "jump_deg"), BY_FORM(14.4, 0.881, 3.47),
                0.1);
    assert_near(figure_of(results, "cryengine3:facing=-z", "jump_deg"), BY_FORM(1.96, 0.008, 0.122),
                0.2);
}
END_TEST

START_TEST(cryengine3_takes_an_ordinary_step_at_the_other_pole) {
    /* Just short of the corner of the pole's cell, where the error is half the jump. */
    const double offset = BY_FORM(0.00787, 0.0000305, 0.00787);
    write_text("pole.txt", scratch_text("%g %g -1\n", offset, offset));
    const json_t *row = row_of(compare("pole.txt --codec cryengine3:%s", forms[_i]), "cryengine3");
    assert_near(2 * number_at(row, "max_deg"), BY_FORM(1.28, 0.00494, 0.000595), 0.05);
}
END_TEST

START_TEST(brightness_swings_as_the_camera_turns) {
    const bool halves = _i == 2;
    const json_t *results = in_scene(
        scratch_text("cryengine3: stalker: oct:facing=-z, %s", halves ? "" : "hexband:"), _i);
    assert_near(figure_of(results, "cryengine3", "swing"), BY_FORM(7.86, 0.0305, 0.452), 0.05);
    assert_near(figure_of(results, "stalker", "swing"), BY_FORM(38.6, 0.164, 2.44), 0.05);
    assert_near(figure_of(results, "oct", "swing"), BY_FORM(6.04, 0.0236, 0.28), 0.05);
    if (!halves)
        assert_near(figure_of(results, "hexband", "swing"), BY_FORM(3.82, 0.0146), 0.05);
}
END_TEST

START_TEST(stereographic_is_stable_in_halves_or_mirrored_and_scaled) {
    const char *published = "stereographic:facing=+z,", *mirrored = "stereographic:facing=-z,";
    const char *scaled = "stereographic:scale=2.72,facing=-z,";
    const json_t *results = in_scene(scratch_text("%s %s %s", published, mirrored, scaled), _i);
    assert_near(figure_of(results, published, "swing"), BY_FORM(153, 153, 0.161), 0.05);
    assert_near(figure_of(results, mirrored, "swing"), BY_FORM(88, 87.8, 0.197), 0.05);
    assert_near(figure_of(results, scaled, "swing"), BY_FORM(8.89, 0.0349, 0.203), 0.05);
    ck_assert_double_eq(figure_of(results, scaled, "out_of_domain"), 0);
}
END_TEST

static const struct {
    const char *xyz, *oct;
    double xyz_deg, ratio;
} same_room[] = {{"bits=15", "bits=16", 3.29, 3.44},
                 {"bits=24", "bits=24", 0.39, 6.57},
                 {"bits=30", "bits=32", 0.0968, 26.0},
                 {"bits=30", "storage=half", 0.0968, 1.63}};

START_TEST(three_components_are_not_best) {
    const json_t *results =
        compare("--codec xyz:%s --codec oct:%s", same_room[_i].xyz, same_room[_i].oct);
    assert_near(figure_of(results, "xyz", "max_deg"), same_room[_i].xyz_deg, 0.02);
    assert_near(figure_of(results, "xyz", "max_deg") / figure_of(results, "oct", "max_deg"),
                same_room[_i].ratio, 0.02);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, naive_is_wrong_under_perspective_at_any_depth, 0, FORMS);
    tcase_add_loop_test(tests, stalker_jumps_where_z_is_near_0, 0, FORMS);
    tcase_add_loop_test(tests, cryengine3_jumps_at_the_pole_that_no_camera_sees, 0, FORMS);
    tcase_add_loop_test(tests, cryengine3_takes_an_ordinary_step_at_the_other_pole, 0, FORMS);
    tcase_add_loop_test(tests, brightness_swings_as_the_camera_turns, 0, FORMS);
    tcase_add_loop_test(tests, stereographic_is_stable_in_halves_or_mirrored_and_scaled, 0, FORMS);
    tcase_add_loop_test(tests, three_components_are_not_best, 0, COUNT_OF(same_room));
}
