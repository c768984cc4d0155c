/* Normal maps and baked maps. */
#include "png-fixtures.h"

#define RGB(bits) .depth = (bits), .colour = SPNG_COLOR_TYPE_TRUECOLOR

static const png_form forms[] = {
    {RGB(8)},
    {RGB(16)},
    {RGB(8), .interlaced = 1},
    {.depth = 8, .colour = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA},
    {.depth = 16, .colour = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, .interlaced = 1},
    {.depth = 8, .colour = SPNG_COLOR_TYPE_INDEXED},
};

START_TEST(every_form_gives_its_samples) {
    const normal *normals = write_map("Map.PNG", forms[_i], WHOLE_SPHERE);
    ck_assert_str_eq(assert_reads_as("Map.PNG", normals, COUNT), "");
}

START_TEST(a_truncated_or_damaged_file_is_an_error) {
    write_map("a.png", forms[_i], WHOLE_SPHERE);
    assert_cuts_refused("a.png", 8);
    size_t size;
    char *bytes = read_file("a.png", &size);
    bytes[size / 2] ^= 1;
    write_file("a.png", bytes, size);
    assert_unreadable("a.png", "damaged");
}

START_TEST(what_is_no_normal_map_is_named) {
    samples map;
    for (size_t i = 0; i < COUNT * 3; i++)
        map.at[i / 3][i % 3] = (uint16_t)(i / 3);
    write_png("grey.png", (png_form){.depth = 8, .colour = SPNG_COLOR_TYPE_GRAYSCALE}, &map);
    assert_unreadable("grey.png", "greyscale");
    write_png("grey.png", (png_form){RGB(8)}, &map);
    assert_unreadable("grey.png", "greyscale");
    for (size_t i = 0; i < COUNT; i++)
        map.at[i][0] = 200, map.at[i][2] = 30;
    write_png("photo.png", (png_form){RGB(8)}, &map);
    assert_unreadable("photo.png", "no normal map; --channels rgb");
    map = samples_of(some_normals(COUNT, (zone){0.8f, 1}), 8);
    for (size_t i = 0; i < COUNT; i++)
        map.at[i][2] = 0;
    write_png("two.png", (png_form){RGB(8)}, &map);
    assert_unreadable("two.png", "blue channel is empty");
    write_text("photo.png", "\xFF\xD8\xFF\xE0 and the rest of a JPEG, longer than a PNG's header");
    assert_unreadable("photo.png", "not a PNG");
}

START_TEST(an_oversized_image_is_refused_by_its_header) {
    static const char header[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x9C\x40\0\0\x9C\x40\x08\x02\0\0"
                                 "\0\xDE\x6E\x99\x52\0\0\0\0IDAT";
    write_file("a.png", header, sizeof header - 1);
    assert_unreadable("a.png", "40000x40000; the limits are");
}

START_TEST(a_baked_map_holds_codes_and_spec_and_unpacks_alone) {
    const unsigned depth = 8u << _i;
    normal *normals = write_map("map.png", (png_form){RGB(16)}, TANGENT_SPACE);
    shell_ok("normpack pack --codec oct:bits=%u map.png -o baked.png --strict", 2 * depth);
    const npk_codec *codec = open_spec("oct:bits=%u,storage=unorm", 2 * depth);
    uint32_t codes[COUNT];
    pack_codes(codec, codes, normals, COUNT);
    samples found, expected = {0};
    for (size_t i = 0; i < COUNT; i++) {
        expected.at[i][0] = (uint16_t)(codes[i] & ((1u << depth) - 1));
        expected.at[i][1] = (uint16_t)(codes[i] >> depth);
    }
    ck_assert_str_eq(read_png(&found, "baked.png", depth), npk_codec_spec(codec));
    ck_assert_mem_eq(&found, &expected, sizeof found);

    shell_ok("normpack unpack baked.png -o back.png %s", depth == 8 ? "--depth 8" : "");
    unpack_codes(codec, normals, codes, COUNT);
    expected = samples_of(normals, depth);
    ck_assert_str_eq(read_png(&found, "back.png", depth), "");
    ck_assert_mem_eq(&found, &expected, sizeof found);
    assert_unreadable("baked.png", "holds the codes of oct:");
}

START_TEST(flip_y_inverts_green) {
    samples map = samples_of(some_normals(COUNT, TANGENT_SPACE), 8);
    write_png("gl.png", (png_form){RGB(8)}, &map);
    for (size_t i = 0; i < COUNT; i++)
        map.at[i][1] = 255 - map.at[i][1];
    write_png("dx.png", (png_form){RGB(8)}, &map);
    shell_ok("normpack pack --codec oct gl.png -o a.png && normpack pack --codec oct --flip-y "
             "dx.png -o b.png && cmp a.png b.png");
}

START_TEST(transcode_moves_codes_between_png_and_raw) {
    write_map("map.png", (png_form){RGB(8)}, TANGENT_SPACE);
    shell_ok("normpack pack --codec oct map.png -o a.png && normpack transcode --to "
             "oct:storage=unorm a.png -o a.bin &&"
             "normpack transcode --from oct:storage=unorm --to oct --width %d a.bin -o b.png && "
             "cmp a.png b.png",
             WIDTH);
}

START_TEST(a_given_codec_must_agree_with_the_file) {
    write_map("map.png", (png_form){RGB(8)}, TANGENT_SPACE);
    shell_ok("normpack pack --codec stereographic:bits=32,precise=true map.png -o a.png && "
             "normpack unpack a.png -o a.f32");
    static const char *const agreeing[] = {
        "Stereographic", "stereographic:bits=32,precise=no",
        "$(normpack list | grep -o '/.*/stereographic.so' | head -1)"};
    for (size_t i = 0; i < COUNT_OF(agreeing); i++)
        shell_ok("normpack unpack --codec %s a.png -o b.f32 && cmp a.f32 b.f32", agreeing[i]);
    static const char *const others[] = {"oct:bits=32", "stereographic:bits=16",
                                         "stereographic:storage=snorm", "stereographic:facing=-z",
                                         "stereographic-view"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_refused(scratch_text("unpack --codec %s a.png -o b.f32", others[i]),
                       "contradicts the file's own spec, stereographic:");
    assert_refused("transcode --from oct --to xyz a.png -o b.bin", "--from oct contradicts");
    assert_refused("pack --codec oct:bits=24 map.png -o a.png", "codes of 2 or 4 bytes");
}

START_TEST(an_edited_map_still_unpacks) {
    write_map("map.png", (png_form){RGB(8)}, TANGENT_SPACE);
    shell_ok("normpack pack --codec oct map.png -o a.png && normpack unpack a.png -o a.f32");
    samples codes;
    const char *spec = read_png(&codes, "a.png", 8);
    write_png("b.png",
              (png_form){8, SPNG_COLOR_TYPE_INDEXED, 1, .spec_comes_last = true, .spec = spec},
              &codes);
    shell_ok("normpack unpack b.png -o b.f32 && cmp a.f32 b.f32");
    assert_unreadable("b.png", "holds the codes");

    write_png("bare.png", (png_form){RGB(8)}, &codes);
    shell_ok("normpack unpack --codec oct bare.png -o c.f32 && cmp a.f32 c.f32");
    assert_refused("unpack bare.png -o c.f32", "names no codec");
    assert_refused("unpack --codec oct:bits=32 bare.png -o c.f32", "hold 16 bits in all");
    assert_refused("unpack --codec oct map.png -o c.f32", "it is a normal map");
    codes.at[5][2] = 1;
    write_png("bare.png", (png_form){RGB(8)}, &codes);
    assert_contains(shell_ok("normpack unpack --codec oct bare.png -o c.f32 2>&1"),
                    "blue channel is in use");
}

START_TEST(a_stored_spec_never_names_a_file) {
    shell_ok(
        "cp $(normpack list | grep -o '/.*/oct.so' | head -1) mine.so && normpack info ./mine.so");
    static const char *const specs[][2] = {{"./mine.so", "never be a path"},
                                           {"oct:x=/../mine.so", "never be a path"},
                                           {"oct:plugin=mine.so", "belongs in the INI"},
                                           {"mine.so", "expected NAME"},
                                           {"mine", "unknown codec"}};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        write_png("a.png", (png_form){RGB(8), .spec = specs[i][0]}, &(samples){0});
        assert_refused("unpack a.png -o a.f32", specs[i][1]);
    }
}

START_TEST(what_cannot_be_filtered_gets_a_warning) {
    write_map("front.png", (png_form){RGB(8)}, TANGENT_SPACE);
    write_map("all.png", (png_form){RGB(8)}, WHOLE_SPHERE);
    static const char *const cases[][2] = {
        {"hexband front.png", "hexband cannot be filtered"},
        {"oct all.png", "cannot be filtered outside the hemisphere"},
        {"oct:facing=-z front.png", "where 63 of the texels lie"},
        {"oct:storage=snorm front.png", "cannot be filtered as a PNG"},
        {"oct:bits=12 front.png", "cannot be filtered as a PNG"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_ok("normpack pack --codec %s -o a.png 2>&1", cases[i][0]),
                        cases[i][1]);
    ck_assert_str_eq(shell_ok("normpack pack --codec hexband all.png -o a.bin 2>&1"), "");
}

START_TEST(rows_longer_than_a_run_survive) {
    enum { WIDE = 16384 * 2 };
    const normal *normals = some_normals(WIDE, WHOLE_SPHERE);
    write_file("a.f32", normals, WIDE * sizeof(normal));
    shell_ok("normpack pack --codec " FINE_CODEC
             " --width 16384 a.f32 -o a.png && normpack unpack a.png -o b.png &&"
             "normpack pack --codec " FINE_CODEC
             " b.png -o c.bin && normpack unpack --codec " FINE_CODEC " c.bin -o c.f32");
    ck_assert_double_lt(largest_angle(read_floats("c.f32", WIDE), normals, WIDE), 0.01);
}

START_TEST(a_baked_map_keeps_its_facing) {
    enum { AXES = 3 };
    const char *facing = scratch_text("%c%c", "+-"[_i / AXES], "xyz"[_i % AXES]);
    normal *normals = some_normals(COUNT, (zone){0.1f, 1});
    for (size_t i = 0; i < COUNT; i++) {
        const float turn[] = {normals[i].x, normals[i].y, _i < AXES ? normals[i].z : -normals[i].z};
        normals[i] = (normal){turn[(5 - _i % AXES) % 3], turn[(6 - _i % AXES) % 3],
                              turn[(7 - _i % AXES) % 3]};
    }
    write_file("a.f32", normals, COUNT * sizeof(normal));
    const char *pack = scratch_text("normpack pack --width %d a.f32 2>&1", WIDTH);
    ck_assert_str_eq(
        shell_ok("%s --codec oct:storage=unorm,facing=%s -o a.png --index a.json", pack, facing),
        "");
    ck_assert_str_eq(
        shell_ok("normpack unpack a.png -o b.f32 2>&1 && normpack transcode --index "
                 "a.json --to hemioct:storage=unorm,facing=%s a.png -o c.png 2>&1 && normpack "
                 "unpack c.png -o c.f32",
                 facing),
        "");
    ck_assert_double_lt(largest_angle(read_floats("b.f32", COUNT), normals, COUNT), 1);
    ck_assert_double_lt(largest_angle(read_floats("c.f32", COUNT), normals, COUNT), 1.6);
    assert_contains(
        shell_ok("%s --codec oct:facing=%c%c -o d.png", pack, "-+"[_i / AXES], facing[1]),
        "where 63 of the texels lie");
    assert_refused(
        scratch_text("unpack --codec oct:facing=%c%c a.png -o d.f32", *facing, "yzx"[_i % AXES]),
        "contradicts");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_form_gives_its_samples, 0, COUNT_OF(forms));
    tcase_add_loop_test(tests, a_truncated_or_damaged_file_is_an_error, 1, 3);
    tcase_add_test(tests, what_is_no_normal_map_is_named);
    tcase_add_test(tests, an_oversized_image_is_refused_by_its_header);
    tcase_add_loop_test(tests, a_baked_map_holds_codes_and_spec_and_unpacks_alone, 0, 2);
    tcase_add_test(tests, flip_y_inverts_green);
    tcase_add_test(tests, transcode_moves_codes_between_png_and_raw);
    tcase_add_test(tests, a_given_codec_must_agree_with_the_file);
    tcase_add_test(tests, an_edited_map_still_unpacks);
    tcase_add_test(tests, a_stored_spec_never_names_a_file);
    tcase_add_test(tests, what_cannot_be_filtered_gets_a_warning);
    tcase_add_loop_test(tests, a_baked_map_keeps_its_facing, 0, 6);
    tcase_add_test(tests, rows_longer_than_a_run_survive);
}
