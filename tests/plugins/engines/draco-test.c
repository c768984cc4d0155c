/* `draco` against Draco. */
#include <stdlib.h>

#include "draco-peer.h"
#include "peer.h"

START_TEST(matches_the_library) {
    const uint32_t width = _i;
    const bool common = width == 8 || width == 10 || width == 16;
    assert_matches((peer){"draco", draco_pack, draco_unpack}, width, common ? MILLION : 20000,
                   (1u << width) - 2, 1e-6);
}
END_TEST

START_TEST(precise_writes_only_canonical_codes) {
    const uint32_t width = _i;
    const inputs given = unit_inputs(0, (1u << width) - 2);
    uint32_t *codes = scratch(given.count, sizeof *codes);
    pack_codes(open_spec("draco:bits=%u,precise=true", 2 * width), codes, given.normals,
               given.count);
    free(given.normals);
    size_t aliases = 0;
    for (size_t i = 0; i < given.count; i++)
        aliases += codes[i] != draco_canonical(codes[i], width);
    ck_assert_uint_eq(aliases, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, matches_the_library, 4, 17);
    tcase_add_loop_test(tests, precise_writes_only_canonical_codes, 4, 17);
}
