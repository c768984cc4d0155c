/* `meshopt` and `meshopt8` against meshoptimizer. */
#include <math.h>
#include <meshoptimizer.h>
#include <string.h>

#include "peer.h"

#ifdef __x86_64__
#define FUSES_BY_DEFAULT false
#else
#define FUSES_BY_DEFAULT true
#endif

/* One element of the filter: (u, v, 1.0, w). */
typedef union {
    int8_t narrow[4];
    int16_t wide[4];
} element;

static size_t element_size(uint32_t width) { return width <= 8 ? 4 : 8; }

static uint32_t pack(normal n, uint32_t width) {
    element packed;
    meshopt_encodeFilterOct(&packed, 1, element_size(width), (int)width,
                            (float[]){n.x, n.y, n.z, 0});
    uint32_t code = 0;
    memcpy(&code, &packed, element_size(width) / 2);
    return code;
}

static normal unpack(uint32_t code, uint32_t width) {
    const int one = (1 << (width - 1)) - 1;
    element e =
        width <= 8 ? (element){.narrow[2] = (int8_t)one} : (element){.wide[2] = (int16_t)one};
    memcpy(&e, &code, element_size(width) / 2);
    meshopt_decodeFilterOct(&e, 1, element_size(width));
    if (width <= 8)
        return (normal){(float)e.narrow[0] / 127, (float)e.narrow[1] / 127,
                        (float)e.narrow[2] / 127};
    return (normal){(float)e.wide[0] / 32767, (float)e.wide[1] / 32767, (float)e.wide[2] / 32767};
}

START_TEST(matches_the_library) {
    const uint32_t width = _i;
    const double one_step = width <= 8 ? 1.0 / 127 : 1.0 / 32767;
    const bool common = width == 8 || width == 12 || width == 16;
    assert_matches((peer){"meshopt", pack, unpack}, width, common ? MILLION : 20000,
                   (1u << width) - 2, one_step);
}
END_TEST

/* Native builds of the library only estimate a square root for int8, so some results are a step
 * off. The JavaScript tests hold every code to its WebAssembly build, which is exact. */
START_TEST(meshopt8_unpacks_as_the_library_does) {
    enum { LEVELS = 255, COUNT = LEVELS * LEVELS };
    const npk_codec *codec = open_spec("meshopt8");
    size_t same = 0, near = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t code = (i % LEVELS - 127) % 256 | (i / LEVELS - 127) % 256 << 8;
        normal ours;
        unpack_codes(codec, &ours, &code, 1);
        const double apart = degrees_between(ours, unpack(code, 8));
        same += apart < 1e-4;
        near += apart < 0.8;
    }
    ck_assert_uint_eq(near, COUNT);
    ck_assert_uint_gt(same, COUNT * 3 / 4);
}
END_TEST

typedef struct {
    const npk_codec *codec, *int8_decoder;
} viewer;

static double error_seen(viewer by, normal n) {
    const uint32_t width = npk_codec_request(by.codec)->bits / 2;
    uint32_t code;
    pack_codes(by.codec, &code, &n, 1);
    normal seen = unpack(code, width);
    if (width == 8)
        unpack_codes(by.int8_decoder, &seen, &code, 1);
    return degrees_between(n, seen);
}

static double climb(viewer by, normal from, uint64_t *seed) {
    double highest = error_seen(by, from);
    for (int step = 0; step < 200; step++) {
        const normal next = normal_near(from, highest * exp2(-2 - step / 25.0), WHOLE_SPHERE, seed);
        const double error = error_seen(by, next);
        if (error > highest)
            highest = error, from = next;
    }
    return highest;
}

static const char *const measured_specs[] = {
    "meshopt:bits=16",
    "meshopt:bits=16,precise=true",
    "meshopt8",
    "meshopt:bits=24",
    "meshopt:bits=24,precise=true",
    "meshopt:bits=32",
    "meshopt:bits=32,precise=true",
};

START_TEST(the_page_gives_the_errors_that_a_viewer_sees) {
    enum { COUNT = 200000 };
    const viewer by = {open_spec("%s", measured_specs[_i]), open_spec("meshopt8")};
    normal *normals = scratch(COUNT, sizeof *normals);
    uint64_t seed = 1;
    random_normals(normals, COUNT, WHOLE_SPHERE, &seed);
    double sum = 0, largest = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const double error = error_seen(by, normals[i]);
        sum += error;
        if (error > 0.8 * largest)
            largest = fmax(largest, climb(by, normals[i], &seed));
    }
    char *at = after_in_engines_page(scratch_text("| `%s` |", measured_specs[_i]), "## meshopt");
    assert_errors_stated(&at, sum / COUNT, largest);
}
END_TEST

START_TEST(the_example_decodes_with_the_library) {
    ck_assert_str_eq(shell_ok("\"$BUILD/docs/examples/meshopt-filter\""), "0.000 0.000 1.000\n"
                                                                          "-1.000 0.000 0.000\n"
                                                                          "0.000 0.600 -0.800\n"
                                                                          "0.360 -0.480 0.800\n");
}
END_TEST

void add_tests(TCase *tests) {
    /* Where it can, gcc fuses the library's multiply-adds, and its own codes change near ties. */
    if (!FUSES_BY_DEFAULT)
        tcase_add_loop_test(tests, matches_the_library, 4, 17);
    tcase_add_test(tests, meshopt8_unpacks_as_the_library_does);
    tcase_add_loop_test(tests, the_page_gives_the_errors_that_a_viewer_sees, 0,
                        COUNT_OF(measured_specs));
    tcase_add_test(tests, the_example_decodes_with_the_library);
}
