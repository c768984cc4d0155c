/* `list`, `info` and the command's usage errors. */
#include <tests/core/fixtures.h>

static void write_mixed_config(void) {
    write_text("crash.c", "#include <stdlib.h>\n"
                          "__attribute__((constructor)) static void crash(void) { abort(); }\n");
    build_probe("crash.so", "crash.c");
    build_probe("probe.so", "");
    write_text("test.ini", "[crash]\nplugin = crash.so\n[gone]\nplugin = \"go\\ne.so\"\n"
                           "[good]\nplugin = probe.so\n");
}

START_TEST(list_survives_broken_plugins) {
    write_mixed_config();
    const char *table = shell_ok("normpack --config test.ini list");
    assert_contains(table, "crash  error  the plugin of [crash]");
    assert_contains(table, scratch_text("gone   error  %s:4:", here("test.ini")));
    assert_contains(table, scratch_text("good   ok     %s\n", here("probe.so")));

    const char *json = shell_ok("normpack list --json --config=test.ini | tr -d ' \\n'");
    assert_contains(json, "go\\\\ne.so\",\"status\":\"error\",\"error\":\"/");
    assert_contains(json, scratch_text("{\"name\":\"good\",\"plugin\":\"%s\",\"status\":\"ok\","
                                       "\"error\":null}]",
                                       here("probe.so")));
}
END_TEST

START_TEST(every_shipped_entry_lists_as_ok) {
    ck_assert_str_eq(shell_ok("normpack list | awk '{ print $2 }' | sort -u"), "ok\n");
}
END_TEST

START_TEST(info_shows_options_claims_and_layout) {
    build_probe("probe.so", "");
    const char *info = shell_ok("normpack info oct:bits=24,storage=unorm");
    assert_contains(info, "oct:version=1,bits=24,storage=unorm,precise=false,facing=+z\n");
    assert_contains(info, "-1 <= z <= 1");
    assert_contains(info, "3 bytes, little-endian\n  bits 0 to 11: unorm\n  bits 12 to 23: unorm");
    assert_contains(shell_ok("NORMPACK_ISA=scalar normpack info oct"), "running on scalar");

    info = shell_ok("NORMPACK_CONFIG=gone.ini normpack info ./probe.so:version=2");
    assert_contains(info, "probe:version=2,");
    assert_contains(info, "exact fast (default exact)");
    assert_contains(info, "-20 to 20 (default 4)");
}
END_TEST

static const char *const mistakes[][2] = {
    {"", "Usage: normpack"},
    {"lsit", "\"lsit\" is not a command"},
    {"list --jsno", "unknown option --jsno"},
    {"list --json --json", "given twice"},
    {"list extra", "too many: extra"},
    {"list --config", "a value must follow --config"},
    {"list >/dev/full", "cannot write the standard output"},
    {"--config gone.ini list", "gone.ini: No such file"},
    {"info", "Usage: normpack info SPEC"},
    {"info octt", "unknown codec \"octt\""},
    {"info oct:bits=7", "bits must be one of 8, 10"},
    {"info oct.so", "write ./oct.so"},
    {"info ./gone.so", "gone.so: No such file"},
};

START_TEST(a_mistake_exits_with_2_and_says_why) {
    const shell_result result = shell("normpack %s", mistakes[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, mistakes[_i][1]);
}
END_TEST

START_TEST(each_command_has_help_with_an_example) {
    char *names =
        shell_ok("normpack --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'");
    assert_contains(names, "info\n");
    for (const char *name; *(name = strsep(&names, "\n"));) {
        const char *help = shell_ok("normpack %s --help", name);
        assert_contains(help, scratch_text("Usage: normpack %s ", name));
        assert_contains(help, "\nExample:\n  ");
    }
    ck_assert_str_eq(shell_ok("normpack --version"), scratch_text("normpack %s\n", npk_version()));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, list_survives_broken_plugins);
    tcase_add_test(tests, every_shipped_entry_lists_as_ok);
    tcase_add_test(tests, info_shows_options_claims_and_layout);
    tcase_add_loop_test(tests, a_mistake_exits_with_2_and_says_why, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, each_command_has_help_with_an_example);
}
