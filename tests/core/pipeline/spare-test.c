/* The spare code, which means "no normal". */
#include "pipeline.h"

/* Stored data rests on these. */
static const struct {
    const char *spec;
    uint32_t code;
} spares[] = {{"oct", 0x8080},
              {"oct:bits=8", 0x88},
              {"oct:bits=20,precise=true", 0x80200},
              {"hemioct:bits=32,facing=-y", 0x80008000},
              {"xyz:bits=15", 0x4210},
              {"stereographic:storage=half", 0x7C007C00},
              {"xyz:bits=30,storage=unorm", 0},
              {"xyz:bits=9,storage=unorm,precise=true", 0},
              {"naive:bits=8,storage=unorm,precise=true", 0},
              {"stalker:storage=unorm", 0},
              {"cryengine3:bits=8,storage=unorm,precise=true", 0},
              {"meshopt", 0x8080},
              {"meshopt:bits=24", 0x80008000},
              {"draco:bits=12", 0xFFF},
              {"hexband:bits=24,precise=true", 0xFFFFFF}};

START_TEST(only_invalid_normals_get_the_spare_code) {
    const npk_codec *codec = open_spec("%s", spares[_i].spec);
    uint32_t spare = 1;
    ck_assert(npk_codec_spare_code(codec, &spare));
    ck_assert_uint_eq(spare, spares[_i].code);

    enum { INVALID = 4 };
    normal *normals = scratch(INVALID + 2 + HARD_NORMALS_MAX, sizeof *normals);
    const normal odd[] = {{0, 0, 0},         {-0.0f, 0, -0.0f}, {1, NAN, 0},
                          {0, 0, -INFINITY}, {1e-45f, 0, 0},    {-3e38f, -3e38f, -3e38f}};
    memcpy(normals, odd, sizeof odd);
    const size_t count = COUNT_OF(odd) + hard_normals(normals + COUNT_OF(odd), WHOLE_SPHERE);
    uint32_t *plain = scratch(count, sizeof *plain), *codes = scratch(count, sizeof *codes);
    npk_tally tally = {0};
    pack_codes(codec, plain, normals, count);
    ck_assert_int_eq(npk_pack_with_spare(codec, codes, 4, &normals->x, 0, count, &tally), NPK_OK);
    ck_assert_uint_eq(tally.invalid, INVALID);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += plain[i] == spare || codes[i] != (i < INVALID ? spare : plain[i]);
    ck_assert_uint_eq(wrong, 0);

    normal *expected = scratch(count, sizeof *expected);
    unpack_codes(codec, expected + INVALID, plain + INVALID, count - INVALID);
    ck_assert_int_eq(npk_unpack_with_spare(codec, &normals->x, 0, codes, 4, count), NPK_OK);
    ck_assert(same_bytes(normals, expected, count * sizeof *normals));
}
END_TEST

START_TEST(tight_codes_and_unused_bits) {
    const npk_codec *codec = open_spec("oct:bits=20");
    float normals[2][4] = {{0, 0, 1, 7}, {0, 0, 0, 7}};
    uint8_t codes[7] = {1, 1, 1, 1, 1, 1, 1};
    npk_pack_with_spare(codec, codes, 0, *normals, sizeof *normals, 2, NULL);
    ck_assert(same_bytes(codes, (uint8_t[]){0, 0, 0, 0, 2, 8, 1}, sizeof codes));
    codes[5] |= 0xF0;
    normals[1][0] = 1;
    npk_unpack_with_spare(codec, *normals, sizeof *normals, codes, 0, 2);
    ck_assert(same_bytes(normals, (float[]){0, 0, 1, 7, 0, 0, 0, 7}, sizeof normals));
}
END_TEST

START_TEST(a_form_that_uses_every_code_has_none) {
    static const char *const specs[] = {"oct:storage=unorm", "fibonacci", "hexband", "cesium"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        const npk_codec *codec = open_spec("%s", specs[i]);
        uint32_t code = 7;
        float n[3] = {0};
        ck_assert(!npk_codec_spare_code(codec, &code));
        ck_assert_int_eq(npk_pack_with_spare(codec, &code, 0, n, 0, 1, NULL), NPK_ERROR_ARGUMENT);
        ck_assert_int_eq(npk_unpack_with_spare(codec, n, 0, &code, 0, 1), NPK_ERROR_ARGUMENT);
        ck_assert_uint_eq(code, 7);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_invalid_normals_get_the_spare_code, 0, COUNT_OF(spares));
    tcase_add_test(tests, tight_codes_and_unused_bits);
    tcase_add_test(tests, a_form_that_uses_every_code_has_none);
}
