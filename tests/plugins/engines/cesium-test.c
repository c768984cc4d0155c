/* `cesium` against the answers of CesiumJS that cesium.mjs recorded. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "peer.h"

static const uint32_t widths[] = {8, 16};

static char *recorded(void) {
    return read_file(scratch_text("%s/tests/plugins/engines/cesium-vectors.txt", source_dir), NULL);
}

START_TEST(a_million_codes_have_the_recorded_digest) {
    const uint32_t bits = 2 * widths[_i];
    const inputs given = unit_inputs(MILLION, (1u << widths[_i]) - 1);
    char *codes = scratch(given.count, bits / 8);
    FOR_EACH_ISA(isa) {
        const npk_codec *codec = open_spec_on(isa, "cesium:bits=%u", bits);
        ck_assert_int_eq(npk_pack(codec, codes, 0, &given.normals->x, 0, given.count, NULL),
                         NPK_OK);
        write_file("codes", codes, given.count * bits / 8);
        assert_contains(recorded(),
                        scratch_text("\nsha256 %u %.64s\n", bits, shell_ok("sha256sum codes")));
    }
    free(given.normals);
}
END_TEST

static void assert_vector(const npk_codec *codec, uint32_t width, const char *row) {
    normal given, expected, decoded;
    uint32_t u, v, code;
    ck_assert_int_eq(sscanf(row, "%f %f %f %u %u %f %f %f", &given.x, &given.y, &given.z, &u, &v,
                            &expected.x, &expected.y, &expected.z),
                     8);
    pack_codes(codec, &code, &given, 1);
    unpack_codes(codec, &decoded, &code, 1);
    ck_assert_msg(code == (u | v << width) && largest_gap(&decoded, &expected, 1) <= 1e-6,
                  "%.*s: got %#x, (%.9g, %.9g, %.9g)", (int)strcspn(row, "\n"), row, code,
                  decoded.x, decoded.y, decoded.z);
}

START_TEST(the_recorded_vectors_pack_and_unpack_alike) {
    const uint32_t width = widths[_i];
    const char *start = scratch_text("\nvector %u ", 2 * width);
    FOR_EACH_ISA(isa) {
        const npk_codec *codec = open_spec_on(isa, "cesium:bits=%u", 2 * width);
        size_t rows = 0;
        for (const char *row = strstr(recorded(), start); row; row = strstr(row + 1, start), rows++)
            assert_vector(codec, width, row + strlen(start));
        ck_assert_uint_ge(rows, 64);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_million_codes_have_the_recorded_digest, 0, COUNT_OF(widths));
    tcase_add_loop_test(tests, the_recorded_vectors_pack_and_unpack_alike, 0, COUNT_OF(widths));
}
