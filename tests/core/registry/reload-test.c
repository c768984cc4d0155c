/* Reloading, and plugins that change on disk while they are loaded. */
#include <sys/resource.h>

#include <tests/core/fixtures.h>

#define HOT "[normpack]\nhot_reload = true\n"
#define PROBE "[probe]\nplugin = probe.so\n"

static npk_registry *reloaded(npk_registry *old) {
    npk_registry *fresh;
    npk_error error;
    if (npk_registry_reload(&fresh, old, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    npk_registry_close(old);
    return fresh;
}

static int mark_in(npk_registry *registry) {
    npk_codec *codec = codec_of(registry, "probe");
    const int mark = mark_of(codec);
    npk_codec_close(codec);
    return mark;
}

START_TEST(a_reload_reads_the_edited_ini) {
    build_probe("probe.so", "");
    npk_registry *registry = registry_of(PROBE "[dropped]\nplugin = probe.so\n");
    npk_codec *kept = codec_of(registry, "dropped");
    write_text("test.ini", PROBE "bits = 24\n[unused]\nplugin = gone.so\n");
    assert_contains(canonical_of(registry, "probe"), "bits=16");
    registry = reloaded(registry);
    assert_contains(canonical_of(registry, "probe"), "bits=24");
    refusal_of(registry, "dropped", NPK_ERROR_SPEC);
    ck_assert_int_eq(mark_of(kept), 1);
    npk_codec_close(kept);
    npk_registry_close(registry);
}
END_TEST

START_TEST(a_rebuilt_plugin_needs_hot_reload_and_open_codecs_keep_their_code) {
    build_probe("probe.so", "-DMARK=1");
    npk_registry *registry = registry_of(_i ? HOT PROBE : PROBE);
    npk_codec *old = codec_of(registry, "probe");
    build_probe("next.so", "-DMARK=2");
    shell_ok("mv next.so probe.so");
    ck_assert_int_eq(mark_in(registry), 1);
    registry = reloaded(registry);
    ck_assert_int_eq(mark_in(registry), _i ? 2 : 1);
    ck_assert_int_eq(mark_of(old), 1);
    npk_codec_close(old);
    npk_registry_close(registry);
}
END_TEST

START_TEST(a_reload_tries_the_specs_that_were_opened) {
    build_probe("probe.so", "");
    npk_registry *registry = registry_of(HOT PROBE "bits = 15\n"), *fresh;
    /* Among many spellings of specs that stay good, each opened twice. */
    for (int i = 0; i < 400; i++) {
        char spec[128];
        snprintf(spec, sizeof spec, "probe:bits=%*s%d%*s", i % 20, "", i == 150 ? 24 : 16,
                 i / 20 % 10, "");
        canonical_of(registry, spec);
    }
    registry = reloaded(reloaded(registry));
    build_probe("probe.so", "-DWIDTHS=0x100010000");
    npk_error error;
    ck_assert_int_eq(npk_registry_reload(&fresh, registry, &error), NPK_ERROR_SPEC);
    assert_contains(error.message, " 24 ");
    npk_registry_close(registry);
}
END_TEST

static const char *const damages[][2] = {
    {"echo garbage >probe.so", "probe.so: it is not a shared library"},
    {"truncate -s 1000 probe.so", "probe.so: the file is truncated"},
    {"rm probe.so", "probe.so: No such file"},
    {"echo '[probe' >test.ini", "test.ini:1: expected [NAME]"},
    {"echo 'bits = 17' >>test.ini", "test.ini:5: [probe]: bits must be"},
    {"rm test.ini", "test.ini: No such file"},
};

START_TEST(damage_fails_the_reload_and_changes_nothing) {
    build_probe("probe.so", "-DMARK=3");
    npk_registry *registry = registry_of(HOT PROBE), *fresh;
    npk_codec *codec = codec_of(registry, "probe");
    registry = reloaded(registry); /* which must remember what is in use */
    const size_t descriptors = open_descriptors();
    shell_ok("%s", damages[_i][0]);
    npk_error error;
    ck_assert(npk_registry_reload(&fresh, registry, &error) != NPK_OK && !fresh);
    assert_contains(error.message, damages[_i][1]);
    ck_assert(mark_of(codec) == 3 && mark_in(registry) == 3);
    ck_assert_uint_eq(open_descriptors(), descriptors);
    npk_codec_close(codec);
    npk_registry_close(registry);
}
END_TEST

/* Such a library, as C++ ones often are, keeps the name of its private copy for good. */
START_TEST(a_plugin_that_never_unloads_is_still_replaced) {
    for (int mark = 1; mark <= 3; mark++) {
        build_probe("probe.so", scratch_text("-DMARK=%d -Wl,-z,nodelete", mark));
        npk_registry *registry = registry_of(HOT PROBE);
        ck_assert_int_eq(mark_in(registry), mark);
        npk_registry_close(registry);
    }
}
END_TEST

START_TEST(running_out_of_descriptors_never_gives_stale_code) {
    build_probe("probe.so", "-DMARK=1 -Wl,-z,nodelete");
    for (int i = 0; i < 4; i++) {
        npk_registry *registry = registry_of(HOT PROBE);
        ck_assert_int_eq(mark_in(registry), 1);
        npk_registry_close(registry);
    }
    build_probe("probe.so", "-DMARK=2");
    npk_registry *registry = registry_of(HOT PROBE);
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    npk_codec *codec = NULL;
    for (rlim_t most = 0; !codec && most < usual.rlim_cur; most++) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, usual.rlim_max});
        npk_codec_open(&codec, registry, "probe", NULL);
    }
    setrlimit(RLIMIT_NOFILE, &usual);
    ck_assert_int_eq(mark_of(codec), 2);
    npk_codec_close(codec);
    npk_registry_close(registry);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_reload_reads_the_edited_ini);
    tcase_add_loop_test(tests, a_rebuilt_plugin_needs_hot_reload_and_open_codecs_keep_their_code, 0,
                        2);
    tcase_add_test(tests, a_reload_tries_the_specs_that_were_opened);
    tcase_add_loop_test(tests, damage_fails_the_reload_and_changes_nothing, 0, COUNT_OF(damages));
    tcase_add_test(tests, a_plugin_that_never_unloads_is_still_replaced);
    tcase_add_test(tests, running_out_of_descriptors_never_gives_stale_code);
}
