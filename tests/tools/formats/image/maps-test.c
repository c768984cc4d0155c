/* Maps with two channels, what shows that one was misread, and TGA and JPEG. */
#include <tests/tools/formats/expect.h>

#include <math.h>

#include <stb_image_write.h>

enum { SIDE = 32, COUNT = SIDE * SIDE };

typedef struct {
    normal normals[COUNT];
    uint8_t bytes[4 * COUNT];
    int channels;
} image;

/* A mostly flat map. Each letter is a channel: x, y or z; u for z from 0 to 1; h for a height; or
 * a constant, 0, 5 for a half or 1. */
static image *bump(const char *letters) {
    image *map = scratch(1, sizeof *map);
    map->channels = (int)strlen(letters);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        const double u = i % SIDE / 5.0, v = row / 4.0, slope = row < 20 ? 0 : 0.6 * sin(v - 5);
        const normal n = map->normals[i] = unit_normal(slope * sin(u), slope * cos(u / 2), 1);
        const double values[] = {n.x, n.y, n.z, 2 * n.z - 1, sin(u), -1, 0, 1};
        static const char names[] = "xyzuh051";
        for (int k = 0; k < map->channels; k++)
            map->bytes[i * map->channels + k] =
                (uint8_t)lround((values[strchr(names, letters[k]) - names] + 1) * 127.5);
    }
    return map;
}

static void save(const char *path, const image *map) {
    ck_assert(strstr(path, ".png") ? stbi_write_png(path, SIDE, SIDE, map->channels, map->bytes, 0)
              : strstr(path, ".tga")
                  ? stbi_write_tga(path, SIDE, SIDE, map->channels, map->bytes)
                  : stbi_write_jpg(path, SIDE, SIDE, map->channels, map->bytes, 100));
}

static const char *const layouts[][2] = {
    {"xy0", "rg"},  {"xy1", "rg"},  {"xy5", "rg"},  {"xyu", "rg"},  {"1y0x", "ag"}, {"1y1x", "ag"},
    {"0y0x", "ag"}, {"1yyx", "ag"}, {"yyyx", "ag"}, {"xxxy", "ra"}, {"xy", "ra"}};

START_TEST(a_message_names_the_flag_that_reads_the_map_right) {
    const image *map = bump(layouts[_i / 2][0]);
    const char *path = _i % 2 ? "a.tga" : "a.png",
               *flag = scratch_text("--channels %s", layouts[_i / 2][1]);
    save(path, map);
    assert_contains(shell("normpack pack --codec oct %s -o a.bin", path).err, flag);
    ck_assert_str_eq(assert_reads_near(scratch_text("%s %s", path, flag), map->normals, COUNT, 0.4),
                     "");
}

START_TEST(compare_and_render_take_the_flag_too) {
    save("two.png", bump("1y0x"));
    save("three.png", bump("xy0"));
    shell_ok("normpack render --codec oct two.png --channels ag -o a.png &&"
             "normpack render --codec oct three.png --channels rg -o b.png && cmp a.png b.png &&"
             "normpack compare --codec oct two.png --channels ag");
    assert_unreadable("three.png --channels ag", "no alpha channel");
    assert_unreadable("three.png --channels gr", "one of rgb|rg|ag|ra");
    write_text("a.txt", "0 0 1\n");
    assert_unreadable("a.txt --channels rg", "--channels is for .png");
}

START_TEST(dropped_alpha_and_a_background_get_warnings) {
    image *map = bump("xyzh");
    save("a.png", map);
    const char *said = assert_reads_near("a.png", map->normals, COUNT, 0.4);
    assert_contains(said, "alpha channel holds data");
    ck_assert_ptr_null(strstr(said, "unit length"));
    memset(map->bytes, 0, sizeof map->bytes / 4);
    save("a.png", map);
    assert_contains(shell_ok("normpack pack --codec oct a.png -o b.png 2>&1"),
                    "25.0% of it (256 of 1024) is far from unit length");
}

START_TEST(tga_and_jpeg_are_read_whole_or_not_at_all) {
    const image *map = bump("xyz");
    const char *path = _i == 2 ? "a.JPG" : "a.tga";
    stbi_write_tga_with_rle = _i;
    save(path, map);
    ck_assert_str_eq(assert_reads_near(path, map->normals, COUNT, _i == 2 ? 2 : 0.4), "");
    assert_cuts_refused(path, 8);
    shell_ok("echo 'some words, and no picture at all' >%s", path);
    assert_unreadable(path, "whatever its name");
}

START_TEST(a_tga_may_start_in_any_corner) {
    image *map = bump("xyz");
    save("a.tga", map);
    size_t size;
    char *bytes = read_file("a.tga", &size);
    bytes[17] ^= 0x30;
    write_file("a.tga", bytes, size);
    normal turned[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        turned[i] = map->normals[COUNT - 1 - i];
    assert_reads_near("a.tga", turned, COUNT, 0.4);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_message_names_the_flag_that_reads_the_map_right, 0,
                        2 * COUNT_OF(layouts));
    tcase_add_test(tests, compare_and_render_take_the_flag_too);
    tcase_add_test(tests, dropped_alpha_and_a_background_get_warnings);
    tcase_add_loop_test(tests, tga_and_jpeg_are_read_whole_or_not_at_all, 0, 3);
    tcase_add_test(tests, a_tga_may_start_in_any_corner);
}
