/* Decoding is frozen: no value here may ever change. */
#include <tools/base/digest.h>

#include "maps.h"

static float *texels_of(uint32_t format, uint32_t flags, const void *blocks, uint32_t width,
                        uint32_t height) {
    const npk_texture *texture = texture_of(NULL, OPTIONS(.format = format, .flags = flags));
    float *texels = scratch((size_t)width * height, 4 * sizeof(float));
    assert_ok(npk_texture_texels(texture, texels, blocks,
                                 npk_texture_size(texture, width, height, 1), width, height,
                                 &error));
    return texels;
}

/* The first two rows of BC5's and DXT5's halves count from 0 to 7, and so do EAC's two columns. */
#define BY_ROWS 0x88, 0xC6, 0xFA, 0, 0, 0
#define BY_COLUMNS 0x05, 0x39, 0x77, 0, 0, 0

/* Worked out from the specifications: red and green of those eight texels, over `top`. */
static const struct {
    uint32_t format, flags;
    uint8_t block[16];
    float top, red[8], green[8];
} worked[] = {
    {NPK_FORMAT_BC5,
     0,
     {80, 10, BY_ROWS, 10, 60, BY_ROWS},
     255,
     {80, 10, 70, 60, 50, 40, 30, 20},
     {10, 60, 20, 30, 40, 50, 0, 255}},
    {NPK_FORMAT_BC5,
     NPK_TEXTURE_SIGNED,
     {13, 0x80, BY_ROWS, 0xF6, 40, BY_ROWS},
     127,
     {13, -127, -7, -27, -47, -67, -87, -107},
     {-10, 40, 0, 10, 20, 30, -127, 127}},
    {NPK_FORMAT_EAC,
     0,
     {100, 0x20, BY_COLUMNS, 255, 0x0D, BY_COLUMNS},
     2047,
     {756, 708, 660, 564, 836, 884, 932, 1028},
     {2043, 2042, 2041, 2034, 2044, 2045, 2046, 2047}},
    {NPK_FORMAT_EAC,
     NPK_TEXTURE_SIGNED,
     {0x80, 0x1F, BY_COLUMNS, 0, 0x0D, BY_COLUMNS},
     1023,
     {-1023, -1023, -1023, -1023, -1000, -984, -968, -952},
     {-1, -2, -3, -10, 0, 1, 2, 9}},
};

START_TEST(palettes_are_the_specifications) {
    const float *texels = texels_of(worked[_i].format, worked[_i].flags, worked[_i].block, 4, 4);
    for (size_t i = 0; i < 8; i++) {
        const float *texel =
            texels + 4 * (worked[_i].format == NPK_FORMAT_EAC ? i % 4 * 4 + i / 4 : i);
        ck_assert_float_eq_tol(texel[0], worked[_i].red[i] / worked[_i].top, 2e-7f);
        ck_assert_float_eq_tol(texel[1], worked[_i].green[i] / worked[_i].top, 2e-7f);
        ck_assert(texel[2] == 0 && texel[3] == 1);
    }
}
END_TEST

/* Its colours are magenta and green, and the first row counts from 0 to 3. */
START_TEST(dxt5nm_has_x_in_alpha_and_y_in_green) {
    static const uint8_t block[] = {200, 130, BY_ROWS, 0x1F, 0xF8, 0xE0, 0x07, 0xE4, 0, 0, 0};
    const float *third = texels_of(NPK_FORMAT_DXT5NM, 0, block, 3, 1) + 8;
    const float expected[] = {2.0f / 3, 1.0f / 3, 2.0f / 3, 190.0f / 255};
    for (int i = 0; i < 4; i++)
        ck_assert_float_eq_tol(third[i], expected[i], 2e-7f);
    const normal n =
        decompress(texture_of(NULL, OPTIONS(.format = NPK_FORMAT_DXT5NM)), block, 4, 4)[2];
    ck_assert_float_eq_tol(n.x, 125.0f / 255, 2e-7f);
    ck_assert_float_eq_tol(n.y, -1.0f / 3, 2e-7f);
}
END_TEST

/* A block of one colour, and then one that is not valid. */
START_TEST(astc_has_x_in_red_and_y_in_alpha) {
    static const uint8_t blocks[32] = {0xFC, 0xFD, 255, 255, 255, 255, 255, 255,
                                       0,    0xC0, 0,   0,   0,   0,   0,   0x60};
    const normal *normals =
        decompress(texture_of(NULL, OPTIONS(.format = NPK_FORMAT_ASTC)), blocks, 8, 1);
    ck_assert_float_eq_tol(normals[0].x, 0.5f, 1e-3f);
    ck_assert_float_eq_tol(normals[0].y, -0.25f, 1e-3f);
    ck_assert_double_eq_tol(length_of(normals[4]), 1, 1e-6);
    const float *texel = texels_of(NPK_FORMAT_ASTC, 0, blocks, 8, 1) + 16;
    ck_assert(texel[0] == 1 && texel[1] == 0 && texel[2] == 1 && texel[3] == 1);
}
END_TEST

static const struct {
    uint32_t format, flags;
    uint64_t digest;
} golden[] = {
    {NPK_FORMAT_BC5, 0, 0xCA2942C33BF6E7E9},
    {NPK_FORMAT_BC5, NPK_TEXTURE_SIGNED, 0xB662BA115B7EEC8D},
    {NPK_FORMAT_EAC, 0, 0x3B9E4ED23AD0C4C9},
    {NPK_FORMAT_EAC, NPK_TEXTURE_SIGNED, 0x9CAF9832697C30C1},
    {NPK_FORMAT_RG8, 0, 0xF647C4C3CAD784A5},
    {NPK_FORMAT_RG8, NPK_TEXTURE_SIGNED, 0x2832F07ED3355F10},
    {NPK_FORMAT_RG16, 0, 0x44C9AAA74C966D5F},
    {NPK_FORMAT_RG16, NPK_TEXTURE_SIGNED, 0x23D31621767920F9},
    {NPK_FORMAT_DXT5NM, 0, 0xC5E1D4C614EDDBCD},
};

START_TEST(random_bytes_give_the_golden_texels_and_unit_normals) {
    enum { WIDTH = 255, HEIGHT = 126, COUNT = WIDTH * HEIGHT };
    uint64_t *blocks = scratch(COUNT, sizeof *blocks), seed = 24;
    for (size_t i = 0; i < COUNT; i++)
        blocks[i] = random_bits(&seed);
    const float *texels = texels_of(golden[_i].format, golden[_i].flags, blocks, WIDTH, HEIGHT);
    const uint64_t of_texels = with_bytes(0, texels, sizeof(float) * 4 * COUNT);
    for (uint32_t isa = NPK_ISA_SCALAR; isa <= npk_isas(); isa *= 2) {
        const npk_texture_options options =
            OPTIONS(.format = golden[_i].format, .flags = golden[_i].flags, .isas = isa);
        const normal *normals = decompress(texture_of(NULL, options), blocks, WIDTH, HEIGHT);
        size_t unit = 0;
        for (size_t i = 0; i < COUNT; i++)
            unit += fabs(length_of(normals[i]) - 1) < 1e-6;
        ck_assert_uint_eq(unit, COUNT);
        ck_assert_uint_eq(with_bytes(of_texels, normals, sizeof *normals * COUNT),
                          golden[_i].digest);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, palettes_are_the_specifications, 0, COUNT_OF(worked));
    tcase_add_test(tests, dxt5nm_has_x_in_alpha_and_y_in_green);
    if (HAS_ASTC)
        tcase_add_test(tests, astc_has_x_in_red_and_y_in_alpha);
    tcase_add_loop_test(tests, random_bytes_give_the_golden_texels_and_unit_normals, 0,
                        COUNT_OF(golden));
}
