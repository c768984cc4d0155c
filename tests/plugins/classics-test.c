/* The classic schemes against figures from float64 models of their published formulas. */
#include <math.h>

#include <tests/harness.h>

static const struct {
    const char *spec;
    double mean_deg, max_deg;
} figures[] = {
    {"naive:bits=16", .472, 5.98},
    {"naive:bits=24", .0385, 1.49},
    {"naive:bits=32", .00301, .368},
    {"stalker:bits=16", .866, 8.50},
    {"stalker:bits=24", .0722, 2.10},
    {"stalker:bits=32", .00571, .522},
    {"cryengine3:bits=16", .494, 11.5},
    {"cryengine3:bits=24", .0311, 2.99},
    {"cryengine3:bits=32", .00195, .735},
    {"stereographic:bits=16", .259, .638},
    {"stereographic:bits=24", .0161, .0396},
    {"stereographic:bits=32", .00100, .00247},
    {"xyz:bits=24", .170, .390},
    {"xyz:bits=30", .0423, .0971},
    {"oct:bits=16", .3366, .957},
    {"oct:bits=24", .0209, .0594},
    {"oct:bits=32", .001305, .00371},
    {"oct:bits=16,precise=true", .3145, .638},
    {"oct:bits=24,precise=true", .01953, .0396},
    {"oct:bits=32,precise=true", .001220, .00247},
};

START_TEST(errors_match_the_models) {
    const npk_codec *codec = open_spec("%s", figures[_i].spec);
    const accuracy measured = measure_accuracy(codec, domain_of(codec), 1000000, 1);
    const double largest = measured.max_deg / figures[_i].max_deg;
    ck_assert_msg(fabs(measured.mean_deg / figures[_i].mean_deg - 1) <= 0.03 && largest <= 1.05 &&
                      largest >= 0.95,
                  "%s: %g / %g", figures[_i].spec, measured.mean_deg, measured.max_deg);
}
END_TEST

START_TEST(stereographic_halves_cover_the_sphere) {
    const npk_codec *codec = open_spec("stereographic-view");
    ck_assert_double_le(measure_accuracy(codec, WHOLE_SPHERE, 200000, 1).max_deg, 0.0285);
}
END_TEST

START_TEST(scale_widens_the_stereographic_domain) {
    const zone domain = domain_of(open_spec("stereographic:scale=2,facing=-z"));
    ck_assert_float_eq(domain.z_min, -1);
    ck_assert_float_eq(domain.z_max, 0.6f);
}
END_TEST

START_TEST(xyz_reads_the_zero_code_as_the_facing_axis) {
    normal up, down;
    unpack_codes(open_spec("xyz"), &up, &(uint32_t){0}, 1);
    unpack_codes(open_spec("xyz:facing=-z"), &down, &(uint32_t){0}, 1);
    ck_assert(up.z == 1 && down.z == -1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, errors_match_the_models, 0, COUNT_OF(figures));
    tcase_add_test(tests, stereographic_halves_cover_the_sphere);
    tcase_add_test(tests, scale_widens_the_stereographic_domain);
    tcase_add_test(tests, xyz_reads_the_zero_code_as_the_facing_axis);
}
