/* TGA, JPEG, BMP and PSD. */
#include <tests/tools/formats/expect.h>

#include <math.h>

#include <stb_image_write.h>

enum { WIDTH = 16, HEIGHT = 10, COUNT = WIDTH * HEIGHT };

static normal normals[COUNT];
static uint8_t rgb[COUNT][3];

static void make_map(void) {
    for (int i = 0; i < COUNT; i++) {
        normals[i] = unit_normal(i % WIDTH < 4 ? 0 : i % WIDTH / 30.0 - 0.3, i / 400.0 - 0.2, 1);
        for (int k = 0; k < 3; k++)
            rgb[i][k] = (uint8_t)lround((((float *)&normals[i])[k] + 1) * 127.5);
    }
}

static void change_byte(const char *path, size_t at, uint8_t value) {
    size_t size;
    uint8_t *bytes = (uint8_t *)read_file(path, &size);
    bytes[at] = value;
    write_file(path, bytes, size);
}

START_TEST(each_is_read_whole_or_not_at_all) {
    make_map();
    const char *path = (const char *[]){"a.tga", "a.tga", "a.JPG", "a.bmp"}[_i];
    stbi_write_tga_with_rle = _i;
    ck_assert(_i < 2    ? stbi_write_tga(path, WIDTH, HEIGHT, 3, rgb)
              : _i == 2 ? stbi_write_jpg(path, WIDTH, HEIGHT, 3, rgb, 100)
                        : stbi_write_bmp(path, WIDTH, HEIGHT, 3, rgb));
    ck_assert_str_eq(assert_reads_near(path, normals, COUNT, _i == 2 ? 2 : 0.4), "");
    assert_cuts_refused(path, 8);
    shell_ok("echo 'some words, and no picture at all' >%s", path);
    assert_unreadable(path, "whatever its name");
}

START_TEST(a_tga_may_start_in_any_corner) {
    make_map();
    stbi_write_tga_with_rle = _i;
    stbi_write_tga("a.tga", WIDTH, HEIGHT, 3, rgb);
    change_byte("a.tga", 17, 0x30);
    normal turned[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        turned[i] = normals[COUNT - 1 - i];
    assert_reads_near("a.tga", turned, COUNT, 0.4);
}

START_TEST(a_palette_may_start_at_any_index) {
    enum { FIRST = 7 };
    make_map();
    write_file("a.tga",
               (uint8_t[]){0, 1, 1, FIRST, 0, COUNT, 0, 24, 0, 0, 0, 0, WIDTH, 0, HEIGHT, 0, 8, 32},
               18);
    for (size_t i = 0; i < COUNT; i++)
        append_bytes("a.tga", (uint8_t[]){rgb[i][2], rgb[i][1], rgb[i][0]}, 3);
    for (uint8_t i = FIRST; i < (uint8_t)(FIRST + COUNT); i++)
        append_bytes("a.tga", &i, 1);
    assert_reads_near("a.tga", normals, COUNT, 0.4);
    change_byte("a.tga", 3, FIRST + 1);
    assert_unreadable("a.tga", "outside its palette");
}

/* With no layers, and heights in a fourth channel. A run is one row as it is. */
static void write_psd(uint8_t depth, bool has_runs) {
    const uint8_t header[40] = {
        '8',           'B',          'P',          'S',      [5] = 1,        [13] = 4,
        [17] = HEIGHT, [21] = WIDTH, [23] = depth, [25] = 3, [39] = has_runs};
    write_file("a.psd", header, sizeof header);
    FILE *file = fopen("a.psd", "ab");
    for (size_t row = 0; row < 4 * HEIGHT && has_runs; row++)
        fprintf(file, "%c%c", 0, WIDTH + 1);
    for (size_t i = 0; i < 4 * COUNT; i++) {
        if (has_runs && i % WIDTH == 0)
            fputc(WIDTH - 1, file);
        for (int byte = 0; byte < depth / 8; byte++)
            fputc(i < 3 * COUNT ? rgb[i % COUNT][i / COUNT] : (uint8_t)i, file);
    }
    fclose(file);
}

START_TEST(a_psd_keeps_its_colours_beside_a_fourth_channel) {
    make_map();
    write_psd(_i == 2 ? 16 : 8, _i == 1);
    ck_assert_str_eq(assert_reads_near("a.psd", normals, COUNT, 0.4), "");
    shell_ok("truncate -s 300 a.psd");
    assert_unreadable("a.psd", "truncated");
}

START_TEST(a_kind_that_is_not_read_is_not_called_damaged) {
    make_map();
    write_psd(8, false);
    change_byte("a.psd", 25, 4);
    assert_unreadable("a.psd", "another kind; export it");
    stbi_write_bmp("a.bmp", WIDTH, HEIGHT, 3, rgb);
    change_byte("a.bmp", 30, 1);
    assert_unreadable("a.bmp", "a compressed BMP");
    stbi_write_jpg("a.jpg", WIDTH, HEIGHT, 3, rgb, 90);
    size_t size;
    const char *bytes = read_file("a.jpg", &size), *frame = memmem(bytes, size, "\xFF\xC0", 2);
    change_byte("a.jpg", (size_t)(frame + 1 - bytes), 0xC9);
    assert_unreadable("a.jpg", "arithmetic");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_is_read_whole_or_not_at_all, 0, 4);
    tcase_add_loop_test(tests, a_tga_may_start_in_any_corner, 0, 2);
    tcase_add_test(tests, a_palette_may_start_at_any_index);
    tcase_add_loop_test(tests, a_psd_keeps_its_colours_beside_a_fourth_channel, 0, 3);
    tcase_add_test(tests, a_kind_that_is_not_read_is_not_called_damaged);
}
