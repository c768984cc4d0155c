/* Entries, their plugins and lifetimes, and the environment. */
#include <sys/stat.h>

#include <tests/core/fixtures.h>

START_TEST(a_section_alone_makes_a_new_plugin_usable) {
    build_probe("new.so", "-DMARK=7");
    const char *shipped = read_file(getenv("NORMPACK_CONFIG"), NULL);
    npk_registry *registry =
        registry_of(scratch_text("%s\n[mine]\nplugin = %s\n", shipped, here("new.so")));
    npk_codec *codec = codec_of(registry, "mine");
    ck_assert_int_eq(mark_of(codec), 7);
    npk_codec_close(codec);
    npk_registry_close(registry);
}
END_TEST

START_TEST(opening_a_registry_lists_in_order_and_loads_nothing) {
    write_text("loud.c", "#include <stdio.h>\n__attribute__((constructor)) static void loud(void) "
                         "{ fclose(fopen(\"loaded\", \"w\")); }\n");
    build_probe("loud.so", "loud.c");
    npk_registry *registry = registry_of("[Zeta]\nplugin = loud.so\n[empty]\n");
    ck_assert_uint_eq(npk_registry_count(registry), 2);
    ck_assert_str_eq(npk_registry_name(registry, 0), "Zeta");
    ck_assert_str_eq(npk_registry_name(registry, 1), "empty");
    ck_assert(!npk_registry_plugin(registry, 1) && !npk_registry_name(registry, 2) &&
              !npk_registry_plugin(registry, 2));
    ck_assert_int_ne(access("loaded", F_OK), 0);
    canonical_of(registry, "zeta");
    ck_assert_int_eq(access("loaded", F_OK), 0);
    npk_registry_close(registry);
}
END_TEST

START_TEST(a_broken_entry_names_its_line_and_leaves_the_rest_usable) {
    static const struct {
        const char *name;
        npk_status status;
        unsigned line;
        const char *reason;
    } cases[] = {
        {"gone", NPK_ERROR_PLUGIN, 2, "/gone.so: No such file"},
        {"empty", NPK_ERROR_CONFIG, 3, "needs plugin = FILE.so"},
        {"misspelt", NPK_ERROR_CONFIG, 4, "it has plugn on line 5"},
        {"key", NPK_ERROR_SPEC, 8, "has no option \"bitz\"; it has bits"},
        {"value", NPK_ERROR_SPEC, 11, "bits must be one of 8, 10"},
        {"late", NPK_ERROR_SPEC, 14, "has no version 9"},
        {"wrong", NPK_ERROR_CONFIG, 15, "oct.so: oct version 1"},
    };
    copy_plugin("oct", "oct.so");
    npk_registry *registry = registry_of("[gone]\nplugin = gone.so\n"
                                         "[empty]\n"
                                         "[misspelt]\nplugn = oct.so\n"
                                         "[key]\nplugin = oct.so\nbitz = 16\n"
                                         "[value]\nplugin = oct.so\nbits = 17\n"
                                         "[late]\nplugin = oct.so\nversion = 9\n"
                                         "[wrong]\nplugin = oct.so\ncodec = xyz\n"
                                         "[good]\nplugin = oct.so\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const npk_error *error = refusal_of(registry, cases[i].name, cases[i].status);
        assert_contains(error->message, scratch_text("%s:%u: [%s]", here("test.ini"), cases[i].line,
                                                     cases[i].name));
        assert_contains(error->message, cases[i].reason);
        ck_assert_uint_eq(error->line, cases[i].line);
        assert_contains(canonical_of(registry, "good"), "oct:");
    }
    npk_registry_close(registry);
}
END_TEST

START_TEST(deep_paths_leave_room_for_the_reason) {
    const char *folder = scratch_text("%0250d/%0250d/%0250d", 1, 2, 3);
    shell_ok("mkdir -p %s", folder);
    ck_assert_int_eq(chdir(folder), 0);
    npk_registry *registry = registry_of("[gone]\nplugin = gone.so\n");
    const char *message = refusal_of(registry, "gone", NPK_ERROR_PLUGIN)->message;
    assert_contains(message, "3/test.ini:2: [gone]");
    assert_contains(message, "3/gone.so: No such file or directory");
    npk_registry_close(registry);
}
END_TEST

START_TEST(a_section_picks_among_a_plugins_codecs) {
    build_probe("two.so", "-DTWIN");
    npk_registry *registry = registry_of("[twin]\nplugin = two.so\n"
                                         "[picked]\nplugin = two.so\ncodec = Probe\n"
                                         "[unsure]\nplugin = two.so\n");
    assert_contains(canonical_of(registry, "twin"), "twin:version=1");
    assert_contains(canonical_of(registry, "picked"), "probe:version=1");
    assert_contains(refusal_of(registry, "unsure", NPK_ERROR_CONFIG)->message, "set codec = NAME");
    npk_registry_close(registry);
}
END_TEST

START_TEST(a_codec_outlives_its_registry_and_then_unloads) {
    build_probe("probe.so", "-DMARK=5");
    npk_registry *registry = registry_of("[probe]\nplugin = probe.so\n");
    npk_codec *codec = codec_of(registry, "probe");
    npk_registry_close(registry);
    ck_assert_int_eq(mark_of(codec), 5);
    ck_assert_str_eq(npk_codec_scheme(codec)->name, "probe");
    const char *is_mapped = scratch_text("grep -q /probe.so /proc/%d/maps", getpid());
    ck_assert_int_eq(shell("%s", is_mapped).status, 0);
    npk_codec_close(codec);
    ck_assert_int_eq(shell("%s", is_mapped).status, 1);
}
END_TEST

START_TEST(paths_start_at_the_ini_wherever_the_host_goes) {
    ck_assert_int_eq(mkdir("game", 0700), 0);
    copy_plugin("oct", "game/oct.so");
    write_text("game/game.ini", "[oct]\nplugin = oct.so\n");
    npk_registry *registry, *fresh;
    ck_assert_int_eq(npk_registry_open(&registry, "game/game.ini", NULL), NPK_OK);
    ck_assert_int_eq(chdir("/"), 0);
    assert_contains(canonical_of(registry, "oct"), "oct:");
    ck_assert_int_eq(npk_registry_reload(&fresh, registry, NULL), NPK_OK);
    npk_registry_close(registry);
    npk_registry_close(fresh);
}
END_TEST

START_TEST(the_config_is_the_argument_else_the_variable_never_the_directorys) {
    write_text("normpack.ini", "[local]\n");
    setenv("NORMPACK_CONFIG", "normpack.ini", 1);
    npk_registry *named = registry_of("[named]\n"), *registry = registry_of(NULL);
    ck_assert_str_eq(npk_registry_name(named, 0), "named");
    ck_assert_str_eq(npk_registry_name(registry, 0), "local");
    npk_registry_close(named);
    npk_registry_close(registry);

    npk_error error;
    setenv("NORMPACK_CONFIG", "gone.ini", 1);
    ck_assert_int_eq(npk_registry_open(&registry, NULL, &error), NPK_ERROR_CONFIG);
    assert_contains(error.message, "gone.ini: No such file or directory; NORMPACK_CONFIG must");

    setenv("NORMPACK_CONFIG", "", 1);
    if (npk_registry_open(&registry, NULL, &error) == NPK_OK)
        ck_assert_pstr_ne(npk_registry_name(registry, 0), "local");
    else
        assert_contains(error.message, "install normpack, or set NORMPACK_CONFIG");
    npk_registry_close(registry);
}
END_TEST

static uint32_t isa_with(uint32_t mask) {
    return npk_codec_instance(open_spec_on(mask, "oct"))->isa;
}

START_TEST(the_isa_is_the_mask_else_the_variable_else_the_best) {
    unsetenv("NORMPACK_ISA");
    ck_assert_uint_gt(2 * isa_with(0), npk_isas());
    for (uint32_t isa = 1; npk_isa_name(isa); isa <<= 1) {
        setenv("NORMPACK_ISA", npk_isa_name(isa), 1);
        ck_assert_uint_eq(isa_with(NPK_ISA_SCALAR), NPK_ISA_SCALAR);
        if (npk_isas() & isa) {
            ck_assert_uint_eq(isa_with(0), isa);
            continue;
        }
        npk_registry *registry;
        npk_error error;
        ck_assert_int_eq(npk_registry_open(&registry, NULL, &error), NPK_ERROR_CONFIG);
        assert_contains(error.message, "is not available; this machine has scalar");
        ck_assert_uint_eq(isa_with(isa), NPK_ISA_SCALAR);
    }
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    npk_registry *registry = registry_of(NULL), *other;
    npk_codec *codec;
    const npk_scheme *scheme;
    const npk_registry_options unsized = {0}, newer = {.size = sizeof newer, .flags = 0x80};
    const npk_status statuses[] = {
        npk_registry_open(NULL, NULL, NULL),
        npk_registry_open_with(&other, NULL, NULL),
        npk_registry_open_with(&other, &unsized, NULL),
        npk_registry_open_with(&other, &newer, NULL),
        npk_registry_reload(&other, NULL, NULL),
        npk_registry_reload(NULL, registry, NULL),
        npk_registry_describe(&scheme, registry, NULL, NULL),
        npk_codec_open(NULL, registry, "oct", NULL),
        npk_codec_open(&codec, NULL, "oct", NULL),
        npk_codec_open(&codec, registry, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_int_eq(statuses[i], NPK_ERROR_ARGUMENT);
    npk_registry_close(registry);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_section_alone_makes_a_new_plugin_usable);
    tcase_add_test(tests, opening_a_registry_lists_in_order_and_loads_nothing);
    tcase_add_test(tests, a_broken_entry_names_its_line_and_leaves_the_rest_usable);
    tcase_add_test(tests, deep_paths_leave_room_for_the_reason);
    tcase_add_test(tests, a_section_picks_among_a_plugins_codecs);
    tcase_add_test(tests, a_codec_outlives_its_registry_and_then_unloads);
    tcase_add_test(tests, paths_start_at_the_ini_wherever_the_host_goes);
    tcase_add_test(tests, the_config_is_the_argument_else_the_variable_never_the_directorys);
    tcase_add_test(tests, the_isa_is_the_mask_else_the_variable_else_the_best);
    tcase_add_test(tests, bad_arguments_are_errors);
}
