/* Sizes, and what the library refuses. */
#include <fenv.h>

#include "maps.h"

#define assert_refused(call, expected, words)                                                      \
    do {                                                                                           \
        ck_assert_int_eq(call, expected);                                                          \
        assert_contains(error.message, words);                                                     \
    } while (0)

enum { BC5 = NPK_FORMAT_BC5, ASTC = NPK_FORMAT_ASTC, SIZE = sizeof(npk_texture_options) };

START_TEST(sizes_count_whole_blocks) {
    const npk_texture *bc5 = texture_of(NULL, OPTIONS(.format = BC5));
    ck_assert_uint_eq(npk_texture_levels(1, 1), 1);
    ck_assert_uint_eq(npk_texture_levels(3, 255), 8);
    ck_assert_uint_eq(npk_texture_levels(256, 3), 9);
    ck_assert_uint_eq(npk_texture_size(bc5, 9, 5, 4) / 16, 6 + 1 + 1 + 1);
    ck_assert_uint_eq(npk_texture_size(bc5, 9, 5, 5), 0);
    ck_assert_uint_eq(npk_texture_size(bc5, NPK_TEXTURE_SIDE_MAX + 1, 1, 1), 0);
    ck_assert_uint_eq(npk_texture_size(NULL, 4, 4, 1), 0);
    ck_assert_uint_eq(
        npk_texture_size(texture_of(NULL, OPTIONS(.format = NPK_FORMAT_RG8)), 3, 3, 2), 20);
}
END_TEST

START_TEST(astc_has_a_choice_of_block) {
    const npk_texture *texture =
        texture_of(NULL, OPTIONS(.format = ASTC, .block_width = 6, .block_height = 5));
    ck_assert_uint_eq(npk_texture_band_rows(texture, 1000) % 5, 0);
    const compressed c = compress(texture, image_of_normals(wavy_normals(13, 11, 0.3), 13, 11), 1);
    ck_assert_uint_eq(c.size / 16, 9);
    ck_assert_double_lt(rms_of(c), 2);
}
END_TEST

static const struct {
    npk_texture_options options;
    const char *words;
} bad_options[] = {
    {{.format = BC5}, "size"},
    {{.size = SIZE}, "format"},
    {{SIZE, .format = 7}, "format"},
    {{SIZE, BC5, .effort = 3}, "effort"},
    {{SIZE, BC5, .flags = 4}, "flags"},
    {{SIZE, ASTC, .flags = NPK_TEXTURE_SIGNED}, "signed"},
    {{SIZE, BC5, .rdo = 0.5f}, "from 1 to 100"},
    {{SIZE, BC5, .rdo = NAN}, "from 1 to 100"},
    {{SIZE, NPK_FORMAT_RG8, .rdo = 2}, "only for BC5 and EAC"},
    {{SIZE, BC5, .block_width = 8, .block_height = 8}, "only ASTC"},
    {{SIZE, ASTC, .block_width = 4, .block_height = 5}, "5x4"},
};

START_TEST(bad_options_are_refused) {
    npk_texture *texture = (npk_texture *)&error;
    assert_refused(npk_texture_open(&texture, NULL, &bad_options[_i].options, &error),
                   NPK_ERROR_ARGUMENT, bad_options[_i].words);
    ck_assert_ptr_null(texture);
}
END_TEST

static const char *const bad_codecs[][2] = {{"xyz", "three components"},
                                            {"spherical", "cannot be filtered"},
                                            {"hexband", "cannot be filtered"},
                                            {"fibonacci", "cannot be filtered"}};

START_TEST(a_codec_that_cannot_be_filtered_is_refused) {
    npk_texture *texture;
    assert_refused(npk_texture_open(&texture, open_spec("%s", bad_codecs[_i][0]),
                                    &OPTIONS(.format = BC5), &error),
                   NPK_ERROR_SPEC, bad_codecs[_i][1]);
}
END_TEST

static const float samples[64];
#define IMAGE(...)                                                                                 \
    { sizeof(npk_image), __VA_ARGS__ }

static const struct {
    npk_image image;
    const char *words;
} bad_images[] = {
    {{0, 4, 4, NPK_SAMPLE_U8, 3, .samples = samples}, "size"},
    {IMAGE(0, 4, NPK_SAMPLE_U8, 3, .samples = samples), "not 0x4"},
    {IMAGE(4, 65537, NPK_SAMPLE_U8, 3, .samples = samples), "not 4x65537"},
    {IMAGE(4, 4, 0, 3, .samples = samples), "type"},
    {IMAGE(4, 4, NPK_SAMPLE_U8, 1, .samples = samples), "channels"},
    {IMAGE(4, 4, NPK_SAMPLE_U8, 2, NPK_IMAGE_BGR, .samples = samples), "three channels"},
    {IMAGE(4, 4, NPK_SAMPLE_U8, 3, .samples = NULL), "samples or rows"},
    {IMAGE(4, 4, NPK_SAMPLE_U16, 3, .samples = (const char *)samples + 1), "aligned"},
    {IMAGE(4, 4, NPK_SAMPLE_U8, 3, .samples = samples, .row_stride = 4), "in bytes"},
};

START_TEST(a_bad_image_is_refused_by_every_call) {
    const npk_texture *texture = texture_of(NULL, OPTIONS(.format = BC5));
    const npk_image *image = &bad_images[_i].image;
    const char *words = bad_images[_i].words;
    float out[12] = {0};
    npk_texture_tally tally = {0};
    assert_refused(npk_texture_compress(texture, out, 16, image, 1, NULL, &error),
                   NPK_ERROR_ARGUMENT, words);
    assert_refused(npk_texture_compress_rows(texture, out, 16, image, &error), NPK_ERROR_ARGUMENT,
                   words);
    assert_refused(npk_texture_measure(texture, &tally, out, 16, image, &error), NPK_ERROR_ARGUMENT,
                   words);
    assert_refused(npk_texture_mip_rows(texture, out, image, 0, 2, &error), NPK_ERROR_ARGUMENT,
                   words);
}
END_TEST

START_TEST(bad_buffers_are_refused_before_any_write) {
    const npk_texture *bc5 = texture_of(NULL, OPTIONS(.format = BC5));
    const npk_texture *dxt = texture_of(NULL, OPTIONS(.format = NPK_FORMAT_DXT5NM));
    const npk_image map = image_of_normals(wavy_normals(4, 4, 1), 4, 4);
    float out[64] = {0};
    const npk_status statuses[] = {
        npk_texture_compress(bc5, out, 47, &map, 3, NULL, NULL),
        npk_texture_compress(bc5, out, 64, &map, 4, NULL, NULL),
        npk_texture_compress(bc5, out, 64, &map, 0, NULL, NULL),
        npk_texture_compress(bc5, NULL, 64, &map, 1, NULL, NULL),
        npk_texture_compress(NULL, out, 64, &map, 1, NULL, NULL),
        npk_texture_compress(bc5, out, 64, NULL, 1, NULL, NULL),
        npk_texture_compress(dxt, out, 64, &map, 1, NULL, NULL),
        npk_texture_compress_rows(bc5, out, 15, &map, NULL),
        npk_texture_decompress(bc5, out, samples, 16, 5, 1, NULL),
        npk_texture_decompress(bc5, NULL, samples, 16, 4, 4, NULL),
        npk_texture_texels(bc5, out, samples, 15, 4, 4, NULL),
        npk_texture_measure(bc5, NULL, samples, 16, &map, NULL),
        npk_texture_check(bc5, NULL, NULL),
        npk_texture_mip_rows(bc5, out, &map, 1, 2, NULL),
        npk_texture_mip_rows(bc5, out, &map, UINT32_MAX, 2, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == NPK_ERROR_ARGUMENT, "call %zu gave %d", i, statuses[i]);
    ck_assert_mem_eq(out, samples, sizeof out);
}
END_TEST

START_TEST(a_few_texels_are_clamped_and_an_object_space_map_is_refused) {
    const npk_texture *plain = texture_of(NULL, OPTIONS(.format = NPK_FORMAT_RG16));
    normal *normals = wavy_normals(20, 10, 1);
    const npk_image map = image_of_normals(normals, 20, 10);
    normals[0] = normals[199] = (normal){0.8f, 0, -0.6f};
    const compressed c = compress(plain, map, 1);
    ck_assert_uint_eq(c.tally.out_of_domain, 2);
    ck_assert_double_eq_tol(c.tally.largest, 36.87, 0.01);
    normals[7] = normals[0];
    assert_refused(npk_texture_compress(plain, c.bytes, c.size, &map, 1, NULL, &error),
                   NPK_ERROR_DOMAIN, "3 of 200 texels");
    const compressed whole =
        compress(texture_of("oct", OPTIONS(.format = NPK_FORMAT_RG16)), map, 1);
    ck_assert_uint_eq(whole.tally.behind, 3);
    ck_assert_double_lt(whole.tally.largest, 0.01);
}
END_TEST

START_TEST(the_hosts_rounding_mode_changes_nothing) {
    const npk_image map = image_of_normals(wavy_normals(40, 8, 1), 40, 8);
    const compressed usual = compress(texture_of("hemioct", OPTIONS(.format = BC5)), map, 3);
    fesetround(FE_UPWARD);
    const compressed upward = compress(texture_of("hemioct", OPTIONS(.format = BC5)), map, 3);
    ck_assert_int_eq(fegetround(), FE_UPWARD);
    ck_assert_mem_eq(upward.bytes, usual.bytes, usual.size);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sizes_count_whole_blocks);
    if (HAS_ASTC)
        tcase_add_test(tests, astc_has_a_choice_of_block);
    tcase_add_loop_test(tests, bad_options_are_refused, 0, COUNT_OF(bad_options));
    tcase_add_loop_test(tests, a_codec_that_cannot_be_filtered_is_refused, 0, COUNT_OF(bad_codecs));
    tcase_add_loop_test(tests, a_bad_image_is_refused_by_every_call, 0, COUNT_OF(bad_images));
    tcase_add_test(tests, bad_buffers_are_refused_before_any_write);
    tcase_add_test(tests, a_few_texels_are_clamped_and_an_object_space_map_is_refused);
    tcase_add_test(tests, the_hosts_rounding_mode_changes_nothing);
}
