/* Each field that we write is as its specification says, and other tools' files are read rightly or
 * refused with the cause. */
#include "maps.h"

enum { WIDTH = 20, HEIGHT = 9, COUNT = WIDTH * HEIGHT, LEVELS = 5 };
enum { KTX2_FORMAT = 12, KTX2_WIDTH = 20, KTX2_LEVELS = 40, KTX2_KEYS = 56 };
enum { DDS_WIDTH = 16, DDS_LEVELS = 28, DDS_WRITER = 68, DDS_CODE = 84, DDS_CAPS2 = 112 };

#define CODE(text) word_at(text, 0)

static normal *make(const char *path, const char *flags) {
    normal *normals = write_hills("map.f32", WIDTH, HEIGHT);
    shell_ok("normpack texture map.f32 --width %d -o %s %s", WIDTH, path, flags);
    return normals;
}

static void assert_words(const char *bytes, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(word_at(bytes, 4 * i) == words[i], "word %zu is 0x%X, not 0x%X", i,
                      word_at(bytes, 4 * i), words[i]);
}

static uint32_t bytes_of_level(uint32_t level, uint32_t side_x, uint32_t side_y, uint32_t bytes) {
    static const uint32_t widths[] = {20, 10, 5, 2, 1}, heights[] = {9, 4, 2, 1, 1};
    return (widths[level] + side_x - 1) / side_x * ((heights[level] + side_y - 1) / side_y) * bytes;
}

/* clang-format off */
static const struct {
    const char *flags;
    uint32_t vulkan, type_size, model, block_width, block_height, block_bytes, samples[8];
} forms[] = {
    {"",                      141, 1, 132, 4, 4, 16, {0x003F0000, 0, 0, ~0u, 0x013F0040, 0, 0, ~0u}},
    {"--signed",              142, 1, 132, 4, 4, 16, {0x403F0000, 0, 1u << 31, ~0u >> 1,
                                                      0x413F0040, 0, 1u << 31, ~0u >> 1}},
    {"--format eac",          155, 1, 161, 4, 4, 16, {0x003F0000, 0, 0, ~0u, 0x013F0040, 0, 0, ~0u}},
    {"--format eac --signed", 156, 1, 161, 4, 4, 16, {0x403F0000, 0, 1u << 31, ~0u >> 1,
                                                      0x413F0040, 0, 1u << 31, ~0u >> 1}},
    {"--format rg8",           16, 1,   1, 1, 1,  2, {0x00070000, 0, 0, 255, 0x01070008, 0, 0, 255}},
    {"--format rg8 --signed",  17, 1,   1, 1, 1,  2, {0x40070000, 0, -127u, 127,
                                                      0x41070008, 0, -127u, 127}},
    {"--format rg16",          77, 2,   1, 1, 1,  4, {0x000F0000, 0, 0, 65535, 0x010F0010, 0, 0, 65535}},
    {"--format rg16 --signed", 78, 2,   1, 1, 1,  4, {0x400F0000, 0, -32767u, 32767,
                                                      0x410F0010, 0, -32767u, 32767}},
#ifdef HAVE_ASTCENC
    {"--format astc",             157, 1, 162, 4, 4, 16, {0x007F0000, 0, 0, ~0u}},
    {"--format astc --block 8x5", 167, 1, 162, 8, 5, 16, {0x007F0000, 0, 0, ~0u}},
#endif
};
/* clang-format on */

START_TEST(a_ktx2_has_the_specified_fields) {
    static const char keys[] = "\x12\0\0\0KTXorientation\0rd\0\0\0"
                               "\x19\0\0\0KTXwriter\0normpack " PACKAGE_VERSION "\0\0\0\0"
                               "\x19\0\0\0normpack\0naive:facing=+z\0\0\0";
    make("a.ktx2", forms[_i].flags);
    size_t size;
    const char *file = read_file("a.ktx2", &size);
    const uint32_t side_x = forms[_i].block_width, side_y = forms[_i].block_height;
    const uint32_t bytes = forms[_i].block_bytes, samples = forms[_i].samples[4] ? 2 : 1;
    const uint32_t descriptor = 80 + 24 * LEVELS, length = 28 + 16 * samples;
    ck_assert_mem_eq(file, "\xABKTX 20\xBB\r\n\x1A\n", 12);
    assert_words(file + 12,
                 (uint32_t[]){forms[_i].vulkan, forms[_i].type_size, WIDTH, HEIGHT, 0, 0, 1, LEVELS,
                              0, descriptor, length, descriptor + length, sizeof keys, 0, 0, 0, 0},
                 17);
    assert_words(file + descriptor,
                 (uint32_t[]){length, 0, 2 | (length - 4) << 16, forms[_i].model | 1 << 16,
                              (side_x - 1) | (side_y - 1) << 8, bytes, 0},
                 7);
    assert_words(file + descriptor + 28, forms[_i].samples, 4 * samples);
    ck_assert_mem_eq(file + descriptor + length, keys, sizeof keys);

    uint32_t end = descriptor + length + (uint32_t)sizeof keys;
    for (uint32_t level = LEVELS; level--;) {
        for (; end % bytes || end % 4; end++)
            ck_assert_int_eq(file[end], 0);
        const uint32_t expected = bytes_of_level(level, side_x, side_y, bytes);
        assert_words(file + 80 + 24 * level, (uint32_t[]){end, 0, expected, 0, expected, 0}, 6);
        end += expected;
    }
    ck_assert_uint_eq(size, end);
}

START_TEST(a_dds_has_the_specified_fields_and_the_same_blocks) {
    static const uint32_t dxgi[] = {0, 84, 0, 0, 49, 51, 35, 37};
    if (_i / 2 == 1) {
        assert_refused("texture a.png -o a.dds --format eac", "cannot hold EAC; write a .ktx2");
        return;
    }
    make("a.dds", forms[_i].flags);
    make("a.ktx2", forms[_i].flags);
    size_t size;
    const char *file = read_file("a.dds", &size), *ktx2 = read_file("a.ktx2", NULL);
    const bool has_blocks = forms[_i].block_width > 1;
    assert_words(file,
                 (uint32_t[17]){CODE("DDS "), 124, has_blocks ? 0xA1007 : 0x2100F, HEIGHT, WIDTH,
                                has_blocks ? 240 : WIDTH * forms[_i].block_bytes, 0, LEVELS},
                 17);
    assert_words(file + 76,
                 (uint32_t[]){32, 4, _i ? CODE("DX10") : CODE("ATI2"), _i ? 0 : CODE("A2XY"), 0, 0,
                              0, 0, 0x401008, 0, 0, 0, 0, dxgi[_i], 3, 0, 1, 0},
                 _i ? 18 : 13);
    size_t end = _i ? 148 : 128;
    for (size_t level = 0; level < LEVELS; end += level_size(ktx2, level++))
        ck_assert_mem_eq(file + end, ktx2 + level_offset(ktx2, level), level_size(ktx2, level));
    ck_assert_uint_eq(size, end);
    ck_assert_mem_eq(unpacked("a.dds --level 1", 40), unpacked("a.ktx2 --level 1", 40),
                     40 * sizeof(normal));
}

static void patch(const char *path, size_t offset, const void *bytes, size_t count) {
    size_t size;
    char *file = read_file(path, &size);
    memcpy(file + offset, bytes, count);
    write_file(path, file, size);
}

static void patch_word(const char *path, size_t offset, uint32_t word) {
    patch(path, offset, &word, sizeof word);
}

/* As another tool would write it: with no spec, and perhaps the old header. */
static void write_dds(const uint32_t pixels[7], const void *texels, size_t size) {
    uint32_t header[32] = {CODE("DDS "), 124, 0x1007, HEIGHT, WIDTH, [19] = 32, [27] = 0x1000};
    memcpy(header + 20, pixels, 7 * sizeof *pixels);
    write_file("other.dds", header, sizeof header);
    append_bytes("other.dds", texels, size);
}

START_TEST(old_dds_headers_are_read) {
    const struct {
        const char *flags;
        uint32_t pixels[7];
    } olds[] = {{"", {4, CODE("ATI2")}},
                {"", {4, CODE("BC5U")}},
                {"--signed", {4, CODE("BC5S")}},
                {"--format rg8", {0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}},
                {"--format rg8 --signed", {0x80000, 0, 16, 0xFF, 0xFF00}},
                {"--format rg16", {0x40, 0, 32, 0xFFFF, 0xFFFF0000}},
                {"--format rg16 --signed", {0x80000, 0, 32, 0xFFFF, 0xFFFF0000}}};
    make("a.ktx2", olds[_i].flags);
    const char *ktx2 = read_file("a.ktx2", NULL);
    write_dds(olds[_i].pixels, ktx2 + level_offset(ktx2, 0), level_size(ktx2, 0));
    ck_assert_double_lt(
        largest_angle(unpacked("other.dds", COUNT), unpacked("a.ktx2", COUNT), COUNT), 0.001);
}

START_TEST(a_texture_of_something_else_is_refused) {
    uint8_t texels[COUNT][2];
    memset(texels, 230, sizeof texels);
    write_dds((uint32_t[7]){0x40, 0, 16, 0xFF, 0xFF00}, texels, sizeof texels);
    assert_unreadable("other.dds", "seem not to be the x and y");
    unpacked("other.dds --channels rg", COUNT);
    assert_unreadable("other.dds --channels ag", "only red and green");
}

/* DXT5 is told from DXT5nm by its texels. */
START_TEST(nvidias_files_are_read) {
    static const struct {
        const char *flags;
        double degrees;
    } kinds[] = {{"-normal -bc5", 4}, {"-normal -bc3n", 7}, {"-bc3", 30}, {"-rgb", 0.5}};
    const normal *normals = write_hills_as_tga("map.tga", WIDTH, HEIGHT);
    shell_ok("nvcompress -nocuda %s map.tga a.dds", kinds[_i].flags);
    ck_assert_str_eq(assert_reads_near("a.dds", normals, COUNT, kinds[_i].degrees), "");
    ck_assert_double_gt(unpacked("a.dds --level 4", 1)->z, 0.85);
}

START_TEST(nvidias_tool_reads_ours) {
    make("a.dds", _i ? "--codec hemioct" : "");
    shell_ok("nvdecompress a.dds");
    patch_word("a.dds", DDS_WRITER, 0);
    assert_reads_near("a.tga --channels rg", unpacked("a.dds --channels rg", COUNT), COUNT, 1.5);
}

static size_t place_of(const char *path, const char *text) {
    size_t size;
    const char *file = read_file(path, &size), *found = memmem(file, size, text, strlen(text) + 1);
    ck_assert(found);
    return (size_t)(found - file);
}

START_TEST(another_tools_ktx2_is_read_upright) {
    make("a.ktx2", forms[COUNT_OF(forms) - 1].flags);
    const normal *ours = unpacked("a.ktx2", COUNT);
    patch("a.ktx2", place_of("a.ktx2", "normpack"), "other", 5);
    patch("a.ktx2", place_of("a.ktx2", "rd"), "ru", 2);
    const normal *theirs = unpacked("a.ktx2", COUNT);
    for (size_t y = 0; y < HEIGHT; y++)
        ck_assert_double_lt(
            largest_angle(theirs + y * WIDTH, ours + (HEIGHT - 1 - y) * WIDTH, WIDTH), 0.01);
    patch("a.ktx2", place_of("a.ktx2", "KTXorientation"), "KTXswizzle\0gr01", 16);
    assert_unreadable("a.ktx2", "its swizzle is \"gr01\"");
}

START_TEST(what_is_not_read_is_named) {
    const struct {
        const char *path;
        uint32_t offset, word;
        const char *message;
    } cases[] = {{"a.ktx2", 4, CODE(" 11\xBB"), "KTX 1"},
                 {"a.ktx2", 8, 0, "not a KTX2"},
                 {"a.ktx2", KTX2_FORMAT, 0, "Basis"},
                 {"a.ktx2", KTX2_FORMAT, 145, "VkFormat 145"},
                 {"a.ktx2", KTX2_WIDTH, 70000, "70000x9; the limits are"},
                 {"a.ktx2", KTX2_WIDTH, 65536, "level 0 is not"},
                 {"a.ktx2", 28, 2, "a volume"},
                 {"a.ktx2", 32, 3, "an array of 3"},
                 {"a.ktx2", 36, 6, "a cube map"},
                 {"a.ktx2", KTX2_LEVELS, 6, "cannot have 6 levels"},
                 {"a.ktx2", 44, 3, "zlib"},
                 {"a.ktx2", KTX2_KEYS + 4, 30, "has no end"},
                 {"a.ktx2", 84, ~0u, "truncated"},
                 {"a.dds", 0, CODE("\x89PNG"), "not a DDS"},
                 {"a.dds", DDS_WIDTH, 0, "0x9; the limits are"},
                 {"a.dds", DDS_WIDTH, 65536, "truncated"},
                 {"a.dds", DDS_LEVELS, ~0u, "cannot have"},
                 {"a.dds", DDS_CODE, CODE("DXT1"), "its format is DXT1"},
                 {"a.dds", DDS_CAPS2, 0xFE00, "a cube map"},
                 {"a.dds", 128, 98, "DXGI_FORMAT 98"},
                 {"a.dds", 140, 2, "an array of 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make(cases[i].path, "--signed");
        patch_word(cases[i].path, cases[i].offset, cases[i].word);
        assert_unreadable(cases[i].path, cases[i].message);
    }
    make("a.dds", "--no-mips");
    assert_unreadable("a.dds --level 1", "no level 1; its last is 0");
}

START_TEST(a_cut_file_is_refused) {
    const char *path = _i ? "a.ktx2" : "a.dds";
    make(path, "--codec hemioct");
    assert_cuts_refused(path, 12);
}

START_TEST(a_spec_in_a_file_is_never_a_path) {
    make("a.ktx2", "");
    patch("a.ktx2", place_of("a.ktx2", "naive:facing=+z"), "./a.so", 7);
    assert_unreadable("a.ktx2", "can never be a path");
    assert_refused("shader a.ktx2 --lang glsl", "can never be a path");
}

#ifdef HAVE_ZSTD
START_TEST(zstd_holds_the_same_levels) {
    make("a.ktx2", "");
    make("b.ktx2", "--zstd");
    size_t size;
    const char *plain = read_file("a.ktx2", NULL), *file = read_file("b.ktx2", &size);
    uint32_t end = word_at(file, KTX2_KEYS) + word_at(file, KTX2_KEYS + 4);
    ck_assert_uint_eq(word_at(file, 44), 2);
    ck_assert_mem_eq(file + 200, plain + 200, end - 200);
    for (size_t level = LEVELS; level--; end += level_size(file, level)) {
        ck_assert_uint_eq(level_offset(file, level), end);
        ck_assert_uint_eq(word_at(file, 96 + 24 * level), level_size(plain, level));
    }
    ck_assert_uint_eq(size, end);
    ck_assert_mem_eq(unpacked("b.ktx2", COUNT), unpacked("a.ktx2", COUNT), COUNT * sizeof(normal));
    patch_word("b.ktx2", size - 40, 0);
    assert_unreadable("b.ktx2", "zstd stream is wrong");
    assert_refused("texture a.png -o a.dds --zstd", "cannot hold zstd");
}
#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ktx2_has_the_specified_fields, 0, COUNT_OF(forms));
    tcase_add_loop_test(tests, a_dds_has_the_specified_fields_and_the_same_blocks, 0, 8);
    tcase_add_loop_test(tests, old_dds_headers_are_read, 0, 7);
    tcase_add_test(tests, a_texture_of_something_else_is_refused);
    tcase_add_test(tests, another_tools_ktx2_is_read_upright);
    tcase_add_test(tests, what_is_not_read_is_named);
    tcase_add_loop_test(tests, a_cut_file_is_refused, 0, 2);
    tcase_add_test(tests, a_spec_in_a_file_is_never_a_path);
#ifdef HAVE_ZSTD
    tcase_add_test(tests, zstd_holds_the_same_levels);
#endif
    if (has_program("nvcompress")) {
        tcase_add_loop_test(tests, nvidias_files_are_read, 0, 4);
        tcase_add_loop_test(tests, nvidias_tool_reads_ours, 0, 2);
    }
}
