/* docs/examples/deferred.c, built once and run under several INI files. */
#include <math.h>

#include <spng.h>

#include "gpu.h"

enum { SIZE = 512, SAMPLES = SIZE * SIZE * 3 };

static const uint8_t *frame_with(const char *plugin, const char *options) {
    write_text("game.ini", scratch_text("[normals]\nplugin = %s/lib/normpack/%s.so\n%s\n",
                                        build_dir, plugin, options));
    assert_contains(shell_ok("./deferred game.ini normals frame.png"), plugin);
    size_t size;
    const char *file = read_file("frame.png", &size);
    uint8_t *samples = scratch(SAMPLES, 1);
    spng_ctx *png = spng_ctx_new(0);
    ck_assert(!spng_set_png_buffer(png, file, size) &&
              !spng_decode_image(png, samples, SAMPLES, SPNG_FMT_RGB8, 0));
    spng_ctx_free(png);
    return samples;
}

static double largest_difference(const uint8_t *a, const uint8_t *b) {
    double largest = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        largest = fmax(largest, abs(a[i] - b[i]));
    return largest;
}

START_TEST(the_ini_alone_changes_the_codec) {
    shell_ok(
        "${CC:-cc} $CFLAGS -Wall -Wextra -Werror \"$SOURCE/docs/examples/deferred.c\" -o deferred "
        "$(PKG_CONFIG_PATH=\"$BUILD\" pkg-config --cflags --libs normpack-shader egl opengl spng)");
    const uint8_t *fine = frame_with("stereographic", "storage = half");
    /* The most blue is where a normal is halfway between the light and the camera. */
    double blue = 0;
    for (size_t i = 2; i < SAMPLES; i += 3)
        blue = fmax(blue, fine[i]);
    ck_assert_double_eq_tol(blue, 255 * (0.1 * (0.1 + sqrt((1 + 0.64) / 2)) + 0.5), 1.5);

    /* On the highlight's flank, a degree of error changes a sample by about 11. */
    ck_assert_double_le(largest_difference(fine, frame_with("naive", "bits = 32")), 2);
    ck_assert_double_le(largest_difference(fine, frame_with("hexband", "")), 8);
    ck_assert_double_gt(largest_difference(fine, frame_with("oct", "bits = 8")), 30);
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_gpu())
        return;
    tcase_add_test(tests, the_ini_alone_changes_the_codec);
}
