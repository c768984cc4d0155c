/* What the encoders promise: their error, and the same bytes however they are run. */
#include "maps.h"

enum { BC5 = NPK_FORMAT_BC5, EAC, ASTC, RG8, RG16 };
enum { DEFAULT = NPK_EFFORT_DEFAULT, FAST, BEST, SIGNED = NPK_TEXTURE_SIGNED };

/* The RMS angles are a little above today's, on the map of the first test. */
static const struct {
    const char *spec;
    uint32_t format, effort, flags;
    float rdo;
    double rms;
} kinds[] = {
    {NULL, BC5, FAST, 0, 0, 1.9},
    {NULL, BC5, FAST, SIGNED, 0, 1.9},
    {NULL, BC5, DEFAULT, 0, 0, 1.7},
    {NULL, BC5, BEST, SIGNED, 0, 1.65},
    {NULL, BC5, DEFAULT, SIGNED, 1.3f, 2.21},
    {NULL, EAC, FAST, SIGNED, 0, 1.78},
    {NULL, EAC, DEFAULT, 0, 0, 1.67},
    {NULL, EAC, BEST, SIGNED, 0, 1.6},
    {NULL, EAC, FAST, 0, 1.3f, 2.29},
    {NULL, RG8, DEFAULT, 0, 0, 0.215},
    {NULL, RG8, DEFAULT, SIGNED, 0, 0.215},
    {NULL, RG16, DEFAULT, SIGNED, 0, 0.001},
    {"hemioct", BC5, FAST, SIGNED, 0, 1.91},
    {"stereographic", EAC, DEFAULT, SIGNED, 0, 1.6},
    {"oct", RG16, DEFAULT, 0, 0, 0.0013},
    {NULL, ASTC, FAST, 0, 0, 3.2},
};

static const npk_texture *texture_on(uint32_t isas, int kind) {
    return texture_of(kinds[kind].spec,
                      OPTIONS(.format = kinds[kind].format, .effort = kinds[kind].effort,
                              .flags = kinds[kind].flags, .rdo = kinds[kind].rdo, .isas = isas));
}

static void assert_same(compressed a, compressed b) {
    ck_assert_mem_eq(&a.tally, &b.tally, sizeof a.tally);
    ck_assert(a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0);
}

START_TEST(the_error_is_low_and_the_tally_true) {
    enum { WIDTH = 70, HEIGHT = 42, COUNT = WIDTH * HEIGHT };
    const npk_texture *texture = texture_on(0, _i);
    const normal *normals = wavy_normals(WIDTH, HEIGHT, 2);
    const compressed c = compress(texture, image_of_normals(normals, WIDTH, HEIGHT), 1);
    const normal *back = decompress(texture, c.bytes, WIDTH, HEIGHT);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const double angle = degrees_between(normals[i], back[i]);
        sum += angle, squares += angle * angle;
    }
    ck_assert_uint_eq(c.tally.count, COUNT);
    ck_assert_double_eq_tol(c.tally.sum / COUNT, sum / COUNT, 1e-4);
    ck_assert_double_eq_tol(rms_of(c), sqrt(squares / COUNT), 1e-4);
    ck_assert_double_eq_tol(c.tally.largest, largest_angle(back, normals, COUNT), 1e-4);
    ck_assert_double_lt(rms_of(c), kinds[_i].rms);
}
END_TEST

/* Wide enough for whole tiles and a cut one, with texels that are short, backwards or invalid. */
START_TEST(every_instruction_set_gives_the_same_bytes) {
    enum { WIDTH = 333, HEIGHT = 7 };
    normal *normals = wavy_normals(WIDTH, HEIGHT, 3);
    for (size_t i = 5; i < (size_t)WIDTH * HEIGHT; i += 389)
        normals[i].z = -0.2f, normals[i + 1] = (normal){0.1f, 0, 0.3f};
    const npk_image bytes = pixels_of(normals, WIDTH, HEIGHT, NPK_SAMPLE_U8, 3 + (uint32_t)_i % 2);
    normals[40].x = NAN, normals[700] = (normal){0}, normals[1500].y = 1e30f;
    const npk_image maps[] = {bytes, image_of_normals(normals, WIDTH, HEIGHT)};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const compressed scalar = compress(texture_on(NPK_ISA_SCALAR, _i), maps[i], 3);
        ck_assert_uint_eq(scalar.tally.invalid, 2 * i);
        for (uint32_t isa = 2 * NPK_ISA_SCALAR; isa <= npk_isas(); isa *= 2)
            if (isa & npk_isas())
                assert_same(compress(texture_on(isa, _i), maps[i], 3), scalar);
    }
}
END_TEST

static void assert_same_in_bands(const npk_texture *texture, npk_image map, uint32_t rows) {
    const compressed whole = compress(texture, map, 1);
    uint8_t *blocks = scratch(whole.size, 1);
    for (uint32_t y = 0; y < map.height; y += rows) {
        const npk_image band =
            image_of((const uint8_t *)map.samples + (size_t)3 * map.width * y, map.width,
                     map.height - y < rows ? map.height - y : rows, NPK_SAMPLE_U8, 3);
        assert_ok(npk_texture_compress_rows(
            texture, blocks + npk_texture_size(texture, map.width, y, 1),
            npk_texture_size(texture, map.width, band.height, 1), &band, &error));
    }
    ck_assert(memcmp(blocks, whole.bytes, whole.size) == 0);
}

START_TEST(any_split_of_rows_gives_the_same_bytes) {
    const npk_texture *texture =
        texture_of(kinds[_i].spec, OPTIONS(.format = kinds[_i].format, .effort = kinds[_i].effort,
                                           .flags = kinds[_i].flags));
    assert_same_in_bands(texture, pixels_of(wavy_normals(77, 30, 3), 77, 30, NPK_SAMPLE_U8, 3), 4);
}
END_TEST

START_TEST(rdo_gives_the_same_bytes_whole_as_in_bands) {
    const npk_texture *texture = texture_of(NULL, OPTIONS(.format = BC5, .effort = FAST, .rdo = 2));
    const uint32_t rows = npk_texture_band_rows(texture, 512), height = rows + 9;
    normal *normals = scratch((size_t)512 * height, sizeof *normals);
    for (size_t i = 0; i < (size_t)512 * height; i++)
        normals[i] = unit_normal(i / 512 + 8 > rows ? (double)(i * i % 31) / 99 : 0, 0, 1);
    assert_same_in_bands(texture, pixels_of(normals, 512, height, NPK_SAMPLE_U8, 3), rows);
}
END_TEST

/* The halves whose indices no earlier half has. */
static size_t new_patterns(compressed c) {
    size_t count = 0;
    for (size_t half = 0; half < c.size; half += 8) {
        size_t first = 0;
        while (memcmp(c.bytes + first + 2, c.bytes + half + 2, 6) != 0)
            first += 8;
        count += first == half;
    }
    return count;
}

START_TEST(rdo_spends_its_factor_on_repeats) {
    const npk_image map = pixels_of(wavy_normals(96, 64, 0.6), 96, 64, NPK_SAMPLE_U8, 3);
    npk_texture_options options = OPTIONS(.format = _i % 2 ? EAC : BC5);
    const char *spec = _i / 2 ? "hemioct" : NULL;
    const compressed plain = compress(texture_of(spec, options), map, 1);
    options.rdo = 1.25f;
    const compressed shrunk = compress(texture_of(spec, options), map, 1);
    ck_assert_double_le(rms_of(shrunk), 1.25 * rms_of(plain));
    ck_assert_double_gt(rms_of(shrunk), 1.2 * rms_of(plain));
    ck_assert_uint_lt(new_patterns(shrunk), new_patterns(plain) * 3 / 4);
}
END_TEST

START_TEST(signed_flat_blocks_are_exact) {
    const npk_texture *texture =
        texture_of(kinds[_i].spec, OPTIONS(.format = kinds[_i].format, .effort = kinds[_i].effort,
                                           .flags = SIGNED, .rdo = kinds[_i].rdo * 10));
    enum { WIDTH = 70, HEIGHT = 12 };
    normal *normals = wavy_normals(WIDTH, HEIGHT, 0.2);
    for (uint32_t type = NPK_SAMPLE_U8; type <= NPK_SAMPLE_FLOAT; type++) {
        /* As integers, these are both of the middle values. */
        const float nudge = type == NPK_SAMPLE_FLOAT ? 0 : 1e-6f;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (i % WIDTH / 4 % 2)
                normals[i] = (normal){i % 3 ? nudge : -nudge, i % 5 ? -nudge : nudge, 1};
        const compressed c = compress(texture, pixels_of(normals, WIDTH, HEIGHT, type, 3), 1);
        const normal *back = decompress(texture, c.bytes, WIDTH, HEIGHT);
        int wrong = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            wrong += i % WIDTH / 4 % 2 && (back[i].x != 0 || back[i].y != 0 || back[i].z != 1);
        ck_assert_int_eq(wrong, 0);
    }
}
END_TEST

/* Every level of a map of one normal holds that normal. */
START_TEST(any_size_works) {
    static const uint32_t sizes[][2] = {{1, 1}, {1, 9}, {2, 3}, {5, 4}, {13, 1}, {67, 6}};
    const npk_texture *texture = texture_on(0, _i);
    normal normals[67 * 6];
    for (size_t i = 0; i < COUNT_OF(normals); i++)
        normals[i] = unit_normal(0.3, -0.5, 1);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const uint32_t width = sizes[i][0], height = sizes[i][1];
        const uint32_t levels = npk_texture_levels(width, height);
        const compressed c =
            compress(texture, pixels_of(normals, width, height, NPK_SAMPLE_U16, 3), levels);
        for (uint32_t level = 0; level < levels; level++) {
            const uint32_t w = width >> level ? width >> level : 1;
            const uint32_t h = height >> level ? height >> level : 1;
            const uint8_t *blocks = c.bytes + npk_texture_size(texture, width, height, level);
            ck_assert_double_lt(
                largest_angle(decompress(texture, blocks, w, h), normals, (size_t)w * h), 0.7);
        }
    }
}
END_TEST

START_TEST(every_type_of_sample_is_read) {
    enum { WIDTH = 37, HEIGHT = 3, COUNT = WIDTH * HEIGHT };
    const uint32_t type = NPK_SAMPLE_U8 + (uint32_t)_i / 3, channels = 2 + (uint32_t)_i % 3;
    const normal *normals = wavy_normals(WIDTH, HEIGHT, 0.7);
    const npk_image map = pixels_of(normals, WIDTH, HEIGHT, type, channels);
    for (uint32_t isa = NPK_ISA_SCALAR; isa <= npk_isas(); isa *= 2) {
        const npk_texture *texture = texture_of(NULL, OPTIONS(.format = RG16, .isas = isa));
        const normal *back = decompress(texture, compress(texture, map, 1).bytes, WIDTH, HEIGHT);
        ck_assert_double_lt(largest_angle(back, normals, COUNT),
                            type == NPK_SAMPLE_U8 ? 0.5 : 0.004);
    }
}
END_TEST

START_TEST(flags_and_strides_only_say_where_samples_are) {
    enum { WIDTH = 70, HEIGHT = 9, PITCH = 4 * WIDTH + 3 };
    const npk_texture *texture = texture_on(0, _i);
    const npk_image plain =
        pixels_of(wavy_normals(WIDTH, HEIGHT, 2), WIDTH, HEIGHT, NPK_SAMPLE_U8, 3);
    const uint8_t *from = plain.samples;
    uint8_t *upside_down = scratch(HEIGHT, PITCH);
    const void *rows[HEIGHT];
    for (size_t y = 0; y < HEIGHT; y++) {
        uint8_t *to = upside_down + (HEIGHT - 1 - y) * PITCH;
        rows[y] = to;
        for (size_t x = 0; x < WIDTH; x++, from += 3, to += 4)
            to[0] = from[2], to[1] = (uint8_t)(255 - from[1]), to[2] = from[0];
    }
    npk_image other = image_of(rows[0], WIDTH, HEIGHT, NPK_SAMPLE_U8, 4);
    other.flags = NPK_IMAGE_BGR | NPK_IMAGE_FLIP_Y;
    other.row_stride = -PITCH;
    assert_same(compress(texture, other, 2), compress(texture, plain, 2));
    other.samples = NULL, other.row_stride = 0, other.rows = rows;
    assert_same(compress(texture, other, 2), compress(texture, plain, 2));
}
END_TEST

START_TEST(fast_bc5_of_bytes_is_nearly_as_good_as_the_default) {
    const npk_image map = pixels_of(wavy_normals(128, 64, _i ? 3 : 0.3), 128, 64, NPK_SAMPLE_U8, 4);
    double rms[3];
    for (uint32_t effort = 0; effort < 3; effort++)
        rms[effort] =
            rms_of(compress(texture_of(NULL, OPTIONS(.format = BC5, .effort = effort)), map, 1));
    ck_assert_double_lt(rms[BEST], rms[DEFAULT]);
    ck_assert_double_lt(rms[DEFAULT], rms[FAST]);
    ck_assert_double_lt(rms[FAST], 1.15 * rms[DEFAULT]);
}
END_TEST

START_TEST(no_codec_means_naive) {
    const npk_image map = image_of_normals(wavy_normals(40, 8, 2), 40, 8);
    const npk_texture_options options = OPTIONS(.format = BC5, .effort = FAST);
    assert_same(compress(texture_of("naive:facing=+z", options), map, 2),
                compress(texture_of(NULL, options), map, 2));
}
END_TEST

/* Another facing turns the map, and no more. */
START_TEST(any_facing_works) {
    static const char *const specs[] = {"naive:facing=-z", "naive:facing=+x", "hemioct:facing=+y"};
    normal *normals = wavy_normals(40, 16, 1);
    const npk_texture_options options = OPTIONS(.format = BC5);
    const double rms =
        rms_of(compress(texture_of(NULL, options), image_of_normals(normals, 40, 16), 1));
    for (int i = 0; i < 40 * 16; i++)
        normals[i] = _i ? with_z_on_axis(normals[i], (uint32_t)_i - 1)
                        : (normal){normals[i].x, normals[i].y, -normals[i].z};
    ck_assert_double_lt(
        rms_of(compress(texture_of(specs[_i], options), image_of_normals(normals, 40, 16), 1)),
        1.2 * rms);
}
END_TEST

void add_tests(TCase *tests) {
    const int without_astc = COUNT_OF(kinds) - 1, all = without_astc + HAS_ASTC;
    if (!HAS_ASTC)
        note_skip("libastcenc is missing");
    tcase_add_loop_test(tests, the_error_is_low_and_the_tally_true, 0, all);
    tcase_add_loop_test(tests, every_instruction_set_gives_the_same_bytes, 0, without_astc);
    tcase_add_loop_test(tests, any_split_of_rows_gives_the_same_bytes, 0, all);
    tcase_add_test(tests, rdo_gives_the_same_bytes_whole_as_in_bands);
    tcase_add_loop_test(tests, rdo_spends_its_factor_on_repeats, 0, 4);
    tcase_add_loop_test(tests, signed_flat_blocks_are_exact, 0, without_astc);
    tcase_add_loop_test(tests, any_size_works, 0, all);
    tcase_add_loop_test(tests, every_type_of_sample_is_read, 0, 9);
    tcase_add_loop_test(tests, flags_and_strides_only_say_where_samples_are, 0, 3);
    tcase_add_loop_test(tests, fast_bc5_of_bytes_is_nearly_as_good_as_the_default, 0, 2);
    tcase_add_test(tests, no_codec_means_naive);
    tcase_add_loop_test(tests, any_facing_works, 0, 3);
}
