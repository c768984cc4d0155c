/* `normpack check` and `normpack new`, as a person runs them. */
#include <string.h>

#include <jansson.h>

#include <tests/harness.h>

#define FAULTY "\"$BUILD\"/tests/tools/conformance/faulty/"

static json_t *results_of(const char *json) {
    json_t *report = json_loads(json, 0, NULL);
    json_t *results = json_incref(json_object_get(report, "results"));
    json_decref(report);
    ck_assert_msg(json_array_size(results), "no results in: %.500s", json);
    return results;
}

static const char *member(const json_t *results, size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(results, index), key));
}

static size_t count_forms(const char *spec) {
    json_t *results = results_of(shell_ok("normpack check %s --only axes --json", spec));
    const size_t count = json_array_size(results);
    json_decref(results);
    return count;
}

START_TEST(every_form_is_checked_unless_it_is_pinned) {
    ck_assert_uint_eq(count_forms("oct"), (13 * 2 + 1) * 2 + 1);
    ck_assert_uint_eq(count_forms("oct:bits=24"), 2 * 2 + 1);
    ck_assert_uint_eq(count_forms("oct:bits=32,precise=false,facing=+z"), 3);
    ck_assert_uint_eq(count_forms("stereographic-view:scale=2"), 2);
    ck_assert_uint_ge(count_forms("stereographic-view"), 2 + 10);
}
END_TEST

START_TEST(the_printed_command_repeats_a_failure) {
    shell_ok("mkdir \"it's: here\" && cp " FAULTY "formulas.so \"it's: here\"");
    const shell_result first =
        shell("normpack check \"it's: here/formulas.so:codec=above_claim\" --seed 9 --json");
    ck_assert_int_eq(first.status, 1);
    json_t *results = results_of(first.out);
    size_t failed = 0;
    while (strcmp(member(results, failed, "outcome"), "failed") != 0)
        failed++;
    const shell_result again = shell("%s", member(results, failed, "rerun"));
    ck_assert_int_eq(again.status, 1);
    assert_contains(again.out, member(results, failed, "message"));
    assert_contains(again.out, "0 passed, 1 failed");
    json_decref(results);
}
END_TEST

START_TEST(the_rest_are_checked_after_a_crash) {
    static const char *const plans[] = {"crash at load", "exit at encode", "hang at open"};
    write_text("all.ini",
               scratch_text(
                   "[a]\nplugin=%s/tests/tools/conformance/faulty/process.so\n[b]\nplugin=gone.so\n"
                   "[c]\nplugin=%s/lib/normpack/oct.so\nbits=8\n",
                   build_dir, build_dir));
    const shell_result result =
        shell("NORMPACK_MISCHIEF='%s' normpack --config all.ini check --only finite --timeout 2",
              plans[_i]);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "gone.so");
    assert_contains(result.out, "5 passed, 1 failed, 1 crashed");
    ck_assert_str_eq(result.err, ""); /* no progress in a pipe */
}
END_TEST

START_TEST(in_process_needs_no_child) {
    assert_contains(shell_ok("normpack check oct:bits=8 --in-process --only quiet"), "skipped");
    const shell_result result =
        shell("NORMPACK_MISCHIEF='exit at open' normpack check " FAULTY "process.so --in-process");
    ck_assert_ptr_null(strstr(result.out, "crashed"));
}
END_TEST

START_TEST(strict_makes_a_warning_fail) {
    assert_contains(shell_ok("normpack check " FAULTY "stray-symbol.so --only exports"),
                    "1 warnings");
    const shell_result result =
        shell("normpack check " FAULTY "stray-symbol.so --only exports --strict");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "failed   exports");
    assert_contains(result.out, "--seed 1 --strict\n");
}
END_TEST

START_TEST(the_report_is_the_same_on_one_processor) {
    const char *run = "normpack check " FAULTY "formulas.so:codec=wrong_when_turned --json";
    ck_assert(strcmp(shell("%s", run).out,
                     shell("taskset -c $(taskset -pc $$ | sed 's/.*[^0-9]//') %s", run).out) == 0);
}
END_TEST

START_TEST(a_plugin_in_rust_passes) {
    assert_contains(
        shell_ok("cp \"$SOURCE\"/docs/examples/octahedron.rs . && "
                 "sed -n 's|^//! *rustc|rustc|p' octahedron.rs | PATH=/usr/bin:$PATH sh -e && "
                 "normpack check ./octahedron.so:bits=16 --strict"),
        " 0 failed");
}
END_TEST

START_TEST(junit_keeps_text_as_text) {
    shell_ok("cp " FAULTY "wrong-abi.so \"$(printf '<a>&\"\\001\\377.so')\"");
    ck_assert_int_eq(shell("normpack check ./*.so --junit out.xml").status, 1);
    const char *xml = read_file("out.xml", NULL);
    assert_contains(xml, "tests=\"1\" failures=\"1\" errors=\"0\"");
    assert_contains(xml,
                    "classname=\"./&#60;a&#62;&#38;&#34;\\x01\\xFF.so\" name=\"load\"><failure");
    json_decref(results_of(shell("normpack check ./*.so --json").out));
}
END_TEST

START_TEST(mistakes_are_bad_usage) {
    static const char *const cases[][2] = {
        {"otc", "unknown codec"},
        {"oct:bits=17", "bits must be"},
        {"oct.so:bits=8", "write ./oct.so:bits=8"},
        {"./missing.so", "No such file"},
        {FAULTY "formulas.so:codec=nothing", "unknown codec"},
        {"oct --only nothing", "error-claim"},
        {"oct --seed x", "--seed must be"},
        {"--write-golden x", "one SPEC"},
        {"oct --config missing.ini", "missing.ini"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const shell_result result = shell("normpack check %s", cases[i][0]);
        ck_assert_msg(result.status == 2, "%s: exit %d", cases[i][0], result.status);
        assert_contains(result.err, cases[i][1]);
    }
}
END_TEST

START_TEST(the_checker_is_found_wherever_it_is_staged) {
    shell_ok(
        "make -C \"$BUILD\" install-binPROGRAMS install-pkglibexecPROGRAMS DESTDIR=\"$PWD/stage\" "
        "&& mkdir links && ln -s \"$PWD\"/$(find stage -name normpack -type f) links");
    assert_contains(shell_ok("PATH=/nowhere:links normpack check oct:bits=8 --only axes"),
                    "3 passed");
    const shell_result result =
        shell("chmod -x $(find stage -name normpack-check) && links/normpack check");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "cannot run the checker");
}
END_TEST

START_TEST(make_check_takes_any_plugin) {
    const char *run = "\"$BUILD\"/tests/tools/conformance/conformance-test";
    shell_ok("PLUGIN=" FAULTY "process.so %s", run);
    const shell_result result = shell("PLUGIN=tests/tools/conformance/faulty/fast-math.so %s", run);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "failed load-state");
}
END_TEST

START_TEST(the_template_passes_untouched) {
    shell_ok("normpack new 'my-codec/' && make -C my-codec CFLAGS=-Werror");
    const char *report = shell_ok("make -C my-codec check");
    assert_contains(report, "the largest error measured is 0.95");
    assert_contains(report, " 0 warnings");
    assert_contains(shell_ok("make -C my-codec compare"), "my-codec");
    assert_contains(shell_ok("normpack --config my-codec/normpack.ini list"), "my-codec  ok");
}
END_TEST

START_TEST(new_overwrites_nothing) {
    shell_ok("mkdir idea && echo mine >idea/Makefile");
    assert_contains(shell("normpack new idea").err, "idea/Makefile exists");
    ck_assert_str_eq(shell_ok("ls idea; cat idea/*"), "Makefile\nmine\n");
    assert_contains(shell("normpack new 'my idea'").err, "will not do");
    ck_assert_str_eq(shell_ok("ls"), "idea\n");
}
END_TEST

#define CHECK_GOLDEN "make -s && normpack check ./idea.so:bits=16 --only golden"

START_TEST(a_frozen_format_stays_so) {
    shell_ok("normpack new idea && cd idea && make -s && "
             "normpack check ./idea.so --only golden --write-golden golden.inc");
    assert_contains(shell_ok("cd idea && " CHECK_GOLDEN), "recorded results hold");
    assert_contains(
        shell("cd idea && sed -i 's/= copysignf/= -copysignf/' idea.c && " CHECK_GOLDEN).out,
        "failed   golden");

    const char *frozen = read_file("idea/golden.inc", NULL);
    const shell_result again = shell("cd idea && normpack check ./idea.so --only golden "
                                     "--write-golden golden.inc");
    ck_assert_int_eq(again.status, 1);
    assert_contains(again.err, "without its golden vectors");
    ck_assert(strcmp(read_file("idea/golden.inc", NULL), frozen) == 0);
}
END_TEST

START_TEST(plugins_built_outside_pass_and_are_compared) {
    shell_ok("export PKG_CONFIG_PATH=\"$BUILD\" && cp \"$SOURCE\"/docs/examples/cube.cc . && "
             "grep -F plugin.map \"$SOURCE\"/docs/reference/plugins.md | sh -e && "
             "cc -std=c99 -O2 -fPIC -shared $(pkg-config --cflags normpack) "
             "\"$SOURCE\"/docs/examples/faces.c -o faces.so -lm");
    const char *report = shell_ok("normpack check ./cube.so:bits=15 ./faces.so:bits=16");
    assert_contains(report, " 0 warnings");
    assert_contains(report, "faces refuses: it has no search");
    assert_contains(shell_ok("normpack info ./faces.so"), "precise        false\n");
    const char *table = shell_ok("normpack compare --codec ./cube.so --codec ./faces.so");
    assert_contains(table, "cube.so");
    assert_contains(table, "faces.so");
}
END_TEST

START_TEST(chatter_stays_out_of_a_comparison) {
    const shell_result result =
        shell("NORMPACK_MISCHIEF='chatter at decode' normpack compare --json --codec " FAULTY
              "process.so");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "prints on stdout");
}
END_TEST

#define OLD_GOLDEN "/* Written by `normpack check --write-golden`, long ago. */"

START_TEST(golden_vectors_are_for_one_sound_codec) {
    write_text("golden.inc", OLD_GOLDEN);
    ck_assert_int_eq(
        shell("normpack check " FAULTY "fast-math.so --write-golden golden.inc").status, 1);
    assert_contains(
        shell("normpack check " FAULTY "formulas.so --only exports --write-golden golden.inc").err,
        "for one codec");
    ck_assert_str_eq(read_file("golden.inc", NULL), OLD_GOLDEN);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_form_is_checked_unless_it_is_pinned);
    tcase_add_test(tests, the_printed_command_repeats_a_failure);
    tcase_add_loop_test(tests, the_rest_are_checked_after_a_crash, 0, 3);
    tcase_add_test(tests, in_process_needs_no_child);
    tcase_add_test(tests, strict_makes_a_warning_fail);
    tcase_add_test(tests, the_report_is_the_same_on_one_processor);
    if (has_program("rustc"))
        tcase_add_test(tests, a_plugin_in_rust_passes);
    tcase_add_test(tests, junit_keeps_text_as_text);
    tcase_add_test(tests, mistakes_are_bad_usage);
    tcase_add_test(tests, the_checker_is_found_wherever_it_is_staged);
    tcase_add_test(tests, make_check_takes_any_plugin);
    tcase_add_test(tests, the_template_passes_untouched);
    tcase_add_test(tests, new_overwrites_nothing);
    tcase_add_test(tests, a_frozen_format_stays_so);
    tcase_add_test(tests, plugins_built_outside_pass_and_are_compared);
    tcase_add_test(tests, chatter_stays_out_of_a_comparison);
    tcase_add_test(tests, golden_vectors_are_for_one_sound_codec);
}
