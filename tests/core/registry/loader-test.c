/* Each way in which dlopen alone would crash, hang or mislead. A test's index is `hot_reload`. */
#include <fenv.h>
#include <float.h>
#include <link.h>
#include <sys/stat.h>

#include <tests/core/fixtures.h>

static npk_registry *registry_for(const char *plugin, int hot_reload) {
    return registry_of(
        scratch_text("[normpack]\nhot_reload = %d\n[it]\nplugin = %s\n", hot_reload, plugin));
}

static void assert_refused(const char *plugin, int hot_reload, const char *reason) {
    const size_t descriptors = open_descriptors();
    npk_registry *registry = registry_for(plugin, hot_reload);
    assert_contains(refusal_of(registry, "it", NPK_ERROR_PLUGIN)->message,
                    scratch_text("cannot load %s: %s", here(plugin), reason));
    npk_registry_close(registry);
    ck_assert_uint_eq(open_descriptors(), descriptors);
}

START_TEST(every_cut_is_called_truncated) {
    build_probe("cut.so", "");
    struct stat whole;
    ck_assert_int_eq(stat("cut.so", &whole), 0);
    npk_registry *registry = registry_for("cut.so", _i);
    off_t missed = -1;
    for (off_t size = whole.st_size - 1; size >= 0; size -= size > 100 ? 7 : 1) {
        npk_codec *codec;
        npk_error error;
        if (truncate("cut.so", size) != 0 ||
            npk_codec_open(&codec, registry, "it", &error) != NPK_ERROR_PLUGIN ||
            !strstr(error.message, "truncated"))
            missed = size;
    }
    ck_assert_int_eq(missed, -1);
    npk_registry_close(registry);
}
END_TEST

START_TEST(a_cut_shows_without_section_headers_too) {
    build_probe("cut.so", "");
    ElfW(Ehdr) *header = (void *)read_file("cut.so", NULL);
    header->e_shoff = header->e_shnum = 0;
    write_file("cut.so", header, 2000);
    assert_refused("cut.so", _i, "the file is truncated");
}
END_TEST

START_TEST(another_architecture_is_named) {
    size_t size;
    copy_plugin("oct", "foreign.so");
    ElfW(Ehdr) *header = (void *)read_file("foreign.so", &size);
    header->e_machine = header->e_machine == EM_AARCH64 ? EM_X86_64 : EM_AARCH64;
    write_file("foreign.so", header, size);
    assert_refused("foreign.so", _i, "it was built for another architecture");
}
END_TEST

START_TEST(what_is_no_plugin_is_named) {
    ck_assert(mkfifo("fifo.so", 0600) == 0 && mkdir("folder.so", 0700) == 0);
    write_text("text.so", "not a library\n");
    build_probe("object.so", "-c");
    build_probe("linked.so", "-DNPK_LINKED");
    assert_refused("fifo.so", _i, "it is not a regular file");
    assert_refused("folder.so", _i, "it is a directory");
    assert_refused("text.so", _i, "it is not a shared library");
    assert_refused("object.so", _i, "it is not a shared library; link it with -shared");
    assert_refused("linked.so", _i, "it is not a normpack plugin");
    assert_refused("libm.so.6", _i, "No such file"); /* the system's is not looked for */
}
END_TEST

START_TEST(a_plugin_path_is_a_file_and_never_the_host) {
    build_probe("probe.so", "-DTWIN");
    npk_registry *registry;
    npk_registry_options options = {
        .size = sizeof options, .flags = NPK_REGISTRY_NO_INI, .plugin_path = ""};
    ck_assert_int_eq(npk_registry_open_with(&registry, &options, NULL), NPK_ERROR_PLUGIN);
    options.plugin_path = "probe.so";
    ck_assert_int_eq(npk_registry_open_with(&registry, &options, NULL), NPK_OK);
    ck_assert_uint_eq(npk_registry_count(registry), 2);
    ck_assert_str_eq(npk_registry_plugin(registry, 1), here("probe.so"));
    assert_contains(canonical_of(registry, "twin"), "twin:");
    npk_registry_close(registry);
}
END_TEST

START_TEST(an_unresolved_symbol_fails_at_load) {
    write_text("late.c", "void nowhere(void);\nvoid later(void) { nowhere(); }\n");
    build_probe("late.so", "late.c -Wl,-z,lazy");
    assert_refused("late.so", _i, "undefined symbol: nowhere");
}
END_TEST

static bool keeps_denormals(void) {
    volatile float least = FLT_MIN, half = least / 2;
    return half * 2 == least;
}

START_TEST(a_plugins_constructor_leaves_the_hosts_floating_point_state) {
    write_text("round.c", "#include <fenv.h>\n__attribute__((constructor, destructor)) static void "
                          "spoil(void) { fesetround(FE_DOWNWARD); }\n");
    build_probe("fast.so", "-ffast-math round.c -lm");
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    npk_registry *registry = registry_for("fast.so", _i);
    assert_contains(canonical_of(registry, "it:gain=0.3"), "gain=0.3,");
    ck_assert(!fetestexcept(FE_ALL_EXCEPT) && fegetround() == FE_UPWARD && keeps_denormals());
    npk_registry_close(registry);
    ck_assert_int_eq(fegetround(), FE_UPWARD);
}
END_TEST

/* A host linked with -rdynamic would override any other symbol. */
START_TEST(our_plugins_export_their_entry_alone) {
    ck_assert_str_eq(shell_ok("nm -D --defined-only \"$BUILD\"/lib/normpack/*.so | "
                              "awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort -u"),
                     "npk_plugin_entry\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_cut_is_called_truncated, 0, 2);
    tcase_add_loop_test(tests, a_cut_shows_without_section_headers_too, 0, 2);
    tcase_add_loop_test(tests, another_architecture_is_named, 0, 2);
    tcase_add_loop_test(tests, what_is_no_plugin_is_named, 0, 2);
    tcase_add_test(tests, a_plugin_path_is_a_file_and_never_the_host);
    tcase_add_loop_test(tests, an_unresolved_symbol_fails_at_load, 0, 2);
    tcase_add_loop_test(tests, a_plugins_constructor_leaves_the_hosts_floating_point_state, 0, 2);
    tcase_add_test(tests, our_plugins_export_their_entry_alone);
}
