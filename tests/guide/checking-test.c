#include "guide.h"

START_TEST(a_sound_plugin_gets_through) {
    shell_ok("cp \"$BUILD/tests/tools/conformance/sound/spiral.so\" theirs.so");
    write_text("normals.txt", "0.6 0 0.8\n0 -0.28 -0.96\n");
    assert_contains(run_guide("checking.md"), " 0 failed, 0 crashed, 0 warnings");
    assert_contains(read_file("results.xml", NULL), "failures=\"0\"");
    ck_assert_str_eq(shell_ok("wc -l <after.txt"), "2\n");
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, a_sound_plugin_gets_through); }
