/* hexband against its targets, and the published schemes against float64 models of them. */
#include "points.h"

enum { SAMPLES = 1000000 };

typedef struct {
    const char *spec;
    double mean_deg, max_deg;
} figure;

static const figure targets[] = {
    {"hexband:bits=16", .3030, .505},
    {"hexband:bits=24", .01880, .0312},
    {"hexband:bits=32", .001180, .00200},
};

static const figure models[] = {
    {"hemioct:bits=16", .240, .553},
    {"hemioct:bits=24", .0149, .0343},
    {"hemioct:bits=32", .00093, .00214},
    {"spherical:bits=16", .354, .787},
    {"spherical:bits=24", .0221, .0491},
    {"spherical:bits=32", .00138, .00307},
    {"equalarea:bits=16", .335, .966},
    {"equalarea:bits=24", .0208, .0601},
    {"equalarea:bits=32", .00130, .00376},
    {"equalarea:bits=16,precise=true", .3063, .584},
    {"equalarea:bits=24,precise=true", .01901, .0368},
    {"equalarea:bits=32,precise=true", .001187, .00230},
    {"fibonacci:bits=16", .3029, .581},
    {"fibonacci:bits=24", .01891, .0363},
    {"fibonacci:bits=32", .001181, .00226},
};

static const char *const names[] = {"hemioct", "spherical", "equalarea", "fibonacci", "hexband"};

static accuracy measure(const char *spec) {
    const npk_codec *codec = open_spec("%s", spec);
    return measure_accuracy(codec, domain_of(codec), SAMPLES, 1);
}

START_TEST(hexband_meets_its_targets) {
    const accuracy measured = measure(targets[_i].spec);
    ck_assert_msg(measured.mean_deg <= targets[_i].mean_deg &&
                      measured.max_deg <= targets[_i].max_deg,
                  "%s: %g / %g", targets[_i].spec, measured.mean_deg, measured.max_deg);
}
END_TEST

START_TEST(errors_match_the_models) {
    const accuracy measured = measure(models[_i].spec);
    ck_assert_msg(fabs(measured.mean_deg / models[_i].mean_deg - 1) <= 0.03 &&
                      fabs(measured.max_deg / models[_i].max_deg - 1) <= 0.05,
                  "%s: %g / %g", models[_i].spec, measured.mean_deg, measured.max_deg);
}
END_TEST

START_TEST(precise_is_never_worse_than_rounding) {
    enum { RANDOM = 100000, ROOM = RANDOM + HARD_NORMALS_MAX };
    normal *given = scratch(ROOM, sizeof *given);
    normal *rounded = scratch(ROOM, sizeof *given), *searched = scratch(ROOM, sizeof *given);
    uint64_t seed = 1;
    for (int bits = 16; bits <= 32; bits += 8) {
        const npk_codec *codec = open_spec("%s:bits=%d", names[_i], bits);
        random_normals(given, RANDOM, domain_of(codec), &seed);
        const size_t count = RANDOM + hard_normals(given + RANDOM, domain_of(codec));
        round_trip(codec, rounded, given, count, NULL);
        round_trip(open_spec("%s:bits=%d,precise=true", names[_i], bits), searched, given, count,
                   NULL);
        double loss = 0;
        for (size_t i = 0; i < count; i++)
            loss = worse(loss, degrees_between(given[i], searched[i]) -
                                   degrees_between(given[i], rounded[i]));
        ck_assert_msg(loss <= 0.00001, "%s at %d bits: %g degrees worse", names[_i], bits, loss);
    }
}
END_TEST

/* Without the quantizer, only the polynomials and float32 stand between a normal and itself. */
START_TEST(decode_inverts_encode) {
    enum { RANDOM = 100000, ROOM = RANDOM + HARD_NORMALS_MAX };
    const npk_codec *codec = open_spec("%s", names[_i]);
    normal *given = scratch(ROOM, sizeof *given), *decoded = scratch(ROOM, sizeof *decoded);
    float *components = scratch(ROOM, 2 * sizeof *components);
    random_normals(given, RANDOM, domain_of(codec), &(uint64_t){1});
    const size_t count = RANDOM + hard_normals(given + RANDOM, domain_of(codec));
    npk_encode(codec, components, 0, &given->x, 0, count, NULL);
    npk_decode(codec, &decoded->x, 0, components, 0, count);
    double error = 0;
    for (size_t i = 0; i < count; i++)
        error = worse(error, chord(widened(given[i]), widened(decoded[i])));
    ck_assert_msg(error <= 6e-7, "%s: %g", names[_i], error);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, hexband_meets_its_targets, 0, COUNT_OF(targets));
    tcase_add_loop_test(tests, errors_match_the_models, 0, COUNT_OF(models));
    tcase_add_loop_test(tests, precise_is_never_worse_than_rounding, 0, COUNT_OF(names));
    tcase_add_loop_test(tests, decode_inverts_encode, 0, COUNT_OF(names));
}
