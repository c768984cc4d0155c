#include <stdlib.h>

#include "guide.h"

START_TEST(the_codec_passes_and_gets_a_second_version) {
    /* The page builds and checks three times. Other tests have the instruction sets. */
    setenv("ISAS", "", 1);
    const char *printed = run_guide("own-codec.md");
    assert_contains(printed, " 0 failed, 0 crashed, 0 warnings");
    assert_contains(shell_ok("cat */*.hlsl"), "float3 npk_unpack(uint code)");
    assert_contains(shell_ok("grep -o 'version=.' */golden.inc | sort -u | xargs"),
                    "version=1 version=2");
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, the_codec_passes_and_gets_a_second_version); }
