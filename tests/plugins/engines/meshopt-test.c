/* `meshopt` against meshoptimizer. */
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
    tcase_add_test(tests, the_example_decodes_with_the_library);
}
