/* What was built against version 1 still runs, and the libraries export what their headers say. */
#include <tests/core/fixtures.h>

#define V1 "\"$SOURCE/tests/install/v1\""

START_TEST(a_version_1_host_runs_a_version_1_plugin) {
    shell_ok("${CC:-cc} $CFLAGS -std=c99 -shared -fPIC -I" V1 " " V1 "/plugin.c -o axes.so -lm");
    build_host("host", "-std=c99 -I" V1 " " V1 "/host.c -lnormpack-shader");
    ck_assert_str_eq(shell_ok("./host axes.so"), "version 1 runs\n");
}
END_TEST

/* Taking a name out of `reserved` would keep the ABI, and break this. */
START_TEST(version_1_source_compiles_against_todays_headers) {
    write_text("tally.c", "#include <normpack/frame.h>\nnpk_tally t = {0, 0, 0, 0, 0, {0}};\n");
    shell_ok(
        "${CC:-cc} -std=c99 -Wall -Wextra -Werror -fsyntax-only -I\"$SOURCE/include\" tally.c " V1
        "/host.c " V1 "/plugin.c");
}
END_TEST

static const char *const libraries[][2] = {{"normpack.h frame.h", "libnormpack.so"},
                                           {"shader.h", "libnormpack-shader.so"},
                                           {"texture.h", "libnormpack-texture.so"}};

START_TEST(each_declared_call_is_exported_with_a_version_and_nothing_else_is) {
    const char *declared = shell_ok("cd \"$SOURCE/include/normpack\" && "
                                    "sed -n 's/^NPK_API .*\\(npk_[a-z0-9_]*\\)(.*/\\1@@/p' "
                                    "%s | sort",
                                    libraries[_i][0]);
    const char *exported = shell_ok("nm -D --defined-only \"$BUILD/.libs/%s\" | "
                                    "awk '$2 != \"A\" { print $3 }' | sed 's/NORMPACK_.*//' | sort",
                                    libraries[_i][1]);
    assert_contains(declared, "npk_");
    ck_assert_str_eq(exported, declared);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_version_1_host_runs_a_version_1_plugin);
    tcase_add_test(tests, version_1_source_compiles_against_todays_headers);
    tcase_add_loop_test(tests, each_declared_call_is_exported_with_a_version_and_nothing_else_is, 0,
                        COUNT_OF(libraries));
}
