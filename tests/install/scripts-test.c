/* The scripts around the build, and the harness's own rule for skips. */
#include <tests/harness.h>

START_TEST(an_include_that_points_up_the_layout_is_found) {
    static const char *const faults[][2] = {{"core/os/a.c", "<core/registry/text.h>"},
                                            {"tools/advice/a.h", "<tools/cli/cli.h>"},
                                            {"tools/conformance/checks/a.c", "<tests/harness.h>"},
                                            {"core/frame/a.c", "<libs/shader/target.h>"},
                                            {"tools/formats/io/a.c", "<tools/formats/mesh/mesh.h>"},
                                            {"plugins/oct/a.h", "<core/os/os.h>"},
                                            {"core/registry/a.c", "<plugins/oct/formula.h>"},
                                            {"include/kit/a.h", "\"../../core/os/os.h\""},
                                            {"core/frame/a.c", "<unistd.h>"},
                                            {"plugins/oct/a.c", "<windows.h>"},
                                            {"tools/stray/a.c", "<stdio.h>"}};
    shell_ok(
        "cd \"$SOURCE\" && cp -R include plugins core libs tools \"$OLDPWD\" && cd - && chmod -R "
        "u+w . &&"
        "mkdir tools/stray && \"$SOURCE/build-aux/check-layout.sh\" .");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text(faults[i][0], scratch_text("#include %s\n", faults[i][1]));
        const shell_result result =
            shell("\"$SOURCE/build-aux/check-layout.sh\" . || rm -v %s", faults[i][0]);
        assert_contains(result.out, scratch_text("%s:1: ", faults[i][0]));
        assert_contains(result.out, "removed");
    }
}
END_TEST

START_TEST(a_skip_fails_only_where_none_is_allowed) {
    const char *run = "PATH=/nowhere \"$BUILD/tests/install/cmake-test\"";
    ck_assert_int_eq(shell("unset NORMPACK_NO_SKIPS; %s", run).status, 77);
    ck_assert_int_eq(shell("NORMPACK_NO_SKIPS=1 %s", run).status, 1);
}
END_TEST

START_TEST(a_library_installed_by_hand_is_noticed) {
    write_text("configure", "#!/bin/sh\necho configured >>../log; echo 'all:' >Makefile; ln -sf "
                            "../configure config.status\n");
    write_text(
        "try",
        ". \"$SOURCE/build-aux/setup.sh\"; export PKG_CONFIG_PATH=\"$PWD\"; build; wc -l <log\n");
    ck_assert_str_eq(shell_ok("chmod +x configure; sh try; sh try"), "1\n1\n");
    write_text("late.pc", "Name: late\nDescription: installed since\nVersion: 1\n");
    ck_assert_str_ne(shell_ok("sh try"), "1\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_include_that_points_up_the_layout_is_found);
    tcase_add_test(tests, a_skip_fails_only_where_none_is_allowed);
    tcase_add_test(tests, a_library_installed_by_hand_is_noticed);
}
