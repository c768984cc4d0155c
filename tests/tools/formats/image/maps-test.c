/* A map is read right without a word, or refused with the flags that read it right. */
#include <tests/tools/formats/expect.h>

#include <math.h>

#include <stb_image_write.h>

enum { SIDE = 32, COUNT = SIDE * SIDE };

typedef struct {
    normal normals[COUNT];
    uint8_t bytes[4 * COUNT];
    int channels;
} image;

static double to_srgb(double v) {
    return fmin(12.92 * v, 1.055 * pow(fmax(v, 0.0031308), 1 / 2.4) - 0.055);
}
static double from_srgb(double v) {
    return v < 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
}

/* Each letter is a channel: x, y or z; u for z from 0 to 1; h for a height; m for a mask; or a
 * constant, 0, 5 for a half or 1. `curve` may be NULL. */
static image *image_of(const normal *normals, const char *letters, double (*curve)(double)) {
    image *map = scratch(1, sizeof *map);
    map->channels = (int)strlen(letters);
    for (int i = 0; i < COUNT; i++) {
        const normal n = map->normals[i] = normals[i];
        const double height = 0.7 * sin(i % SIDE / 3.0);
        const double values[] = {n.x, n.y, n.z, 2 * n.z - 1, height, i / 3 % 2 ? 1 : -1, -1, 0, 1};
        static const char names[] = "xyzuhm051";
        for (int k = 0; k < map->channels; k++) {
            const double v = (values[strchr(names, letters[k]) - names] + 1) / 2;
            map->bytes[i * map->channels + k] = (uint8_t)lround(255 * (curve ? curve(v) : v));
        }
    }
    return map;
}

/* Its upper half is flat. */
static normal *bumps(double slope) {
    normal *normals = scratch(COUNT, sizeof *normals);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        const double s = row < SIDE / 2 ? 0 : slope;
        normals[i] = unit_normal(s * sin(i % SIDE * M_PI / 8), s * cos(row * M_PI / 4), 1);
    }
    return normals;
}

static image *bump(const char *letters) { return image_of(bumps(0.8), letters, NULL); }

static void save(const char *path, const image *map) {
    ck_assert(strstr(path, ".png")
                  ? stbi_write_png(path, SIDE, SIDE, map->channels, map->bytes, 0)
                  : stbi_write_jpg(path, SIDE, SIDE, map->channels, map->bytes, 60));
}

/* Follows the message, both to the map's normals and to take it as it is. */
static void assert_advised(const char *path, const char *flags, const normal *normals,
                           double degrees) {
    char *message = assert_refused(scratch_text("pack --codec oct %s -o a.bin", path),
                                   scratch_text("Give %s", flags));
    ck_assert_str_eq(assert_reads_near(scratch_text("%s %s", path, flags), normals, COUNT, degrees),
                     "");
    *strstr(message, " to take it") = '\0';
    shell_ok("normpack pack --codec oct %s -o a.bin %s", path, strstr(message, "; or ") + 5);
}

static const char *const layouts[][2] = {
    {"xy0", "rg"},  {"xy1", "rg"},  {"xy5", "rg"},  {"xyu", "rg"},  {"xyh", "rg"},
    {"xym", "rg"},  {"1y0x", "ag"}, {"1y1x", "ag"}, {"0y0x", "ag"}, {"1y5x", "ag"},
    {"1yyx", "ag"}, {"my0x", "ag"}, {"xxxy", "ra"}, {"xy", "ra"}};

START_TEST(a_message_names_the_channels) {
    const image *map = bump(layouts[_i][0]);
    save("a.png", map);
    assert_advised("a.png", scratch_text("--channels %s", layouts[_i][1]), map->normals, 0.5);
}

START_TEST(grey_with_alpha_is_noticed_after_lossy_compression) {
    image *map = bump("yyyx");
    for (size_t i = 0; i < COUNT; i++)
        map->bytes[4 * i] &= 0xF8, map->bytes[4 * i + 2] |= 7;
    save("a.png", map);
    assert_unreadable("a.png", "--channels ra (or --channels ag");
    assert_reads_near("a.png --channels ag", map->normals, COUNT, 0.5);
}

START_TEST(a_message_names_the_gamma) {
    const normal *normals = _i == 1 ? some_normals(COUNT, (zone){0, 1}) : bumps(0.5);
    save("a.png", image_of(normals, _i == 2 ? "xy0" : "xyz", _i == 3 ? from_srgb : to_srgb));
    assert_advised("a.png",
                   _i == 2   ? "--gamma srgb --channels rg"
                   : _i == 3 ? "--gamma darkened"
                             : "--gamma srgb",
                   normals, 1);
}

START_TEST(a_background_does_not_pass_for_normals) {
    static const uint8_t backgrounds[][4] = {
        {0, 0, 0, 0}, {255, 0, 255, 0}, {0, 0, 0, 255}, {255, 255, 255, 255}, {128, 128, 128, 255}};
    image *map = bump("xyz1");
    memcpy(map->bytes + 4 * 9, backgrounds[_i], 4);
    save("a.png", map);
    assert_contains(assert_reads_near("a.png", map->normals, COUNT, 0.4), "1 of 1024 normals is");
    for (size_t i = 0; i < COUNT / 3; i++)
        memcpy(map->bytes + 4 * i, backgrounds[_i], 4);
    save("a.png", map);
    assert_advised("a.png", "--background flat", map->normals, 0.4);
}

START_TEST(an_array_from_0_to_1_needs_its_range) {
    const normal *normals = _i ? some_normals(COUNT, WHOLE_SPHERE) : bumps(0.5);
    float *values = scratch(COUNT, sizeof(normal));
    for (size_t i = 0; i < 3 * COUNT; i++)
        values[i] = ((const float *)normals)[i] / 2 + 0.5f;
    for (int stray = 0; stray < 2; stray++, values[0] = -0.3f) {
        write_file("a.npy", "\x93NUMPY\1\0\x46\0", 10);
        append_bytes("a.npy",
                     "{'descr': '<f4', 'fortran_order': False, 'shape': (32, 32, 3), }     \n", 70);
        append_bytes("a.npy", values, COUNT * sizeof(normal));
        if (stray)
            assert_unreadable("a.npy", "Give --range unsigned;");
        else
            assert_advised("a.npy", "--range unsigned", normals, 0.01);
    }
}

/* As an editor does it, on the bytes. */
static image *blurred(image *map) {
    const image sharp = *map;
    for (size_t i = 0; i < 3 * COUNT; i++) {
        unsigned sum = 4;
        for (size_t k = 0; k < 9; k++)
            sum += sharp.bytes[(i + 3 * (k / 3 * SIDE + k % 3)) % (3 * COUNT)];
        map->bytes[i] = (uint8_t)(sum / 9);
    }
    return map;
}

START_TEST(an_ordinary_map_is_read_without_a_word) {
    normal *object_space = bumps(2);
    for (size_t i = 0; i < COUNT; i++)
        object_space[i] = (normal){object_space[i].z, object_space[i].x, object_space[i].y};
    image *maps[] = {image_of(bumps(0), "xyz", NULL),
                     bump("xyz"),
                     image_of(bumps(3), "xyz", NULL),
                     image_of(some_normals(COUNT, (zone){0.7f, 1}), "xyz", NULL),
                     image_of(object_space, "xyz", NULL),
                     image_of(bumps(0.3), "xy1", NULL)};
    save("a.png", maps[_i]);
    save("b.jpg", maps[_i]);
    save("c.png", blurred(maps[_i]));
    ck_assert_str_eq(
        shell_ok("for f in ?.*g; do normpack pack --codec oct $f -o a.bin || exit; done 2>&1"), "");
}

START_TEST(compare_and_render_take_the_flag_too) {
    save("two.png", bump("1y0x"));
    save("three.png", bump("xy0"));
    shell_ok("normpack render --codec oct two.png --channels ag -o a.png &&"
             "normpack render --codec oct three.png --channels rg -o b.png && cmp a.png b.png &&"
             "normpack compare --codec oct two.png --channels ag");
    assert_unreadable("three.png --channels ag", "no alpha channel");
    assert_unreadable("three.png --channels gr", "one of rgb|rg|ag|ra");
    assert_unreadable("three.png --range signed", "is for floats");
    write_text("a.txt", "0 0 1\n");
    assert_unreadable("a.txt --channels rg", "--channels is for");
}

START_TEST(dropped_alpha_gets_a_warning) {
    const image *map = bump("xyzh");
    save("a.png", map);
    assert_contains(assert_reads_near("a.png", map->normals, COUNT, 0.4), "alpha channel holds");
    ck_assert_str_eq(assert_reads_near("a.png --channels rgb", map->normals, COUNT, 0.4), "");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_message_names_the_channels, 0, COUNT_OF(layouts));
    tcase_add_test(tests, grey_with_alpha_is_noticed_after_lossy_compression);
    tcase_add_loop_test(tests, a_message_names_the_gamma, 0, 4);
    tcase_add_loop_test(tests, a_background_does_not_pass_for_normals, 0, 5);
    tcase_add_loop_test(tests, an_array_from_0_to_1_needs_its_range, 0, 2);
    tcase_add_loop_test(tests, an_ordinary_map_is_read_without_a_word, 0, 6);
    tcase_add_test(tests, compare_and_render_take_the_flag_too);
    tcase_add_test(tests, dropped_alpha_gets_a_warning);
}
