/* The INI reader: files as people save them, and each way in which inih alone would misread one. */
#include <dlfcn.h>
#include <sys/stat.h>

#include <tests/core/fixtures.h>

#define FOLDER "mes plug-ins \xC3\xA9t\xC3\xA9"
#define GLOBALS "[normpack]\nplugin_dir = " FOLDER "\n"
#define FINE "[fine]\nplugin = oct.so\nbits = 24\nprecise = true\n"

static void make_folder(void) {
    ck_assert_int_eq(mkdir(FOLDER, 0700), 0);
    copy_plugin("oct", FOLDER "/oct.so");
}

static void assert_reads_as_clean(const char *ini) {
    npk_registry *registry = registry_of(ini);
    ck_assert_uint_eq(npk_registry_count(registry), 1);
    ck_assert_str_eq(npk_registry_plugin(registry, 0), here(FOLDER "/oct.so"));
    ck_assert_str_eq(canonical_of(registry, "fine"),
                     "oct:version=1,bits=24,storage=snorm,precise=true,facing=+z");
    npk_registry_close(registry);
}

static const char *const saved_forms[] = {
    GLOBALS FINE,
    FINE GLOBALS,
    "\xEF\xBB\xBF" GLOBALS FINE,
    "\xEF\xBB\xBF; Two files joined\n" GLOBALS "\xEF\xBB\xBF" FINE,
    "[normpack]\r\nplugin_dir = " FOLDER
    "\r\n\r\n[fine]\r\nplugin = oct.so\r\nbits=24\r\nprecise=on",
    GLOBALS "  [ fine ]\n\tplugin = oct.so\n    bits\t=\t24  \n        precise = yes\n",
    "[NormPack]\nPLUGIN_DIR = " FOLDER "\nHot_Reload = Off\n"
    "[FINE]\nPlugin = oct.so\nBITS = 24\nPrecise = TRUE\n",
    "[normpack]\nplugin_dir = \"" FOLDER "/\" ; quoted\n"
    "[fine]\nplugin = './oct.so'\nbits = \"24\"\nprecise = 1\n",
    "# Title\n" GLOBALS "[fine] ; mine\nplugin = oct.so # it's \"ours\"\nbits = 24\t; = 16\n"
    "  ; bits = 8\nprecise = true ;\n",
    GLOBALS "[fine]\nplugin: oct.so\nbits: 24\nprecise:true\n",
    GLOBALS "[fine]\nplugin\xC2\xA0=\xC2\xA0oct.so\xC2\xA0\n\xC2\xA0 bits = 24\nprecise = true\n",
    "; caf\xE9, in Latin-1\n" GLOBALS FINE,
};

START_TEST(saved_forms_read_as_the_clean_file) {
    make_folder();
    assert_reads_as_clean(saved_forms[_i]);
}
END_TEST

START_TEST(no_part_of_a_long_comment_becomes_a_key) {
    make_folder();
    for (int length = 190; length < 200000; length += length < 205 ? 1 : length) {
        assert_reads_as_clean(scratch_text(GLOBALS FINE ";%*s facing = -z\n", length, "x"));
        assert_reads_as_clean(scratch_text(
            GLOBALS "[fine] ;%*s\nplugin = oct.so ;%*s facing = -z\nbits = 24\nprecise = true\n",
            length, "x", length, "x"));
    }
}
END_TEST

START_TEST(long_values_and_wide_alignment_are_read_whole) {
    make_folder();
    assert_reads_as_clean(scratch_text(
        GLOBALS "[fine]\nplugin%300s oct.so\nbits =%300s\nprecise = true\n", "=", "24"));
    const char *path = scratch_text("/%0250d/%0250d/a;b#c.so", 1, 2);
    npk_registry *registry = registry_of(scratch_text("[deep]\nplugin = %s\n", path));
    ck_assert_str_eq(npk_registry_plugin(registry, 0), path);
    npk_registry_close(registry);
}
END_TEST

static void assert_refused(const char *ini, size_t size, unsigned line, const char *reason) {
    npk_registry *registry;
    npk_error error;
    write_file("test.ini", ini, size);
    ck_assert_int_eq(npk_registry_open(&registry, "test.ini", NULL), NPK_ERROR_CONFIG);
    ck_assert_int_eq(npk_registry_open(&registry, "test.ini", &error), NPK_ERROR_CONFIG);
    ck_assert(!registry && error.status == NPK_ERROR_CONFIG);
    ck_assert_uint_eq(error.line, line);
    assert_contains(error.message, scratch_text("%s:%u: ", here("test.ini"), line));
    assert_contains(error.message, reason);
}

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *ini;
    size_t size;
    unsigned line;
    const char *reason;
} bad_files[] = {
    {BYTES(FINE "\n[Fine]\n"), 6, "[Fine] repeats the section on line 1"},
    {BYTES(GLOBALS GLOBALS), 3, "[normpack] is repeated"},
    {BYTES(FINE "Bits = 16\n"), 5, "Bits is given twice"},
    {BYTES(FINE "plugin = xyz.so\n"), 5, "plugin is given twice"},
    {BYTES("[normpack]\nhot_reload = no\nhot_reload = no\n"), 3, "hot_reload is given twice"},
    {BYTES("[normpack]\nplugins_dir = x\n"), 2, "takes plugin_dir and hot_reload"},
    {BYTES("[normpack]\nhot_reload = ture\n"), 2, "must be true or false, not \"ture\""},
    {BYTES("bits = 16\n"), 1, "comes before any section"},
    {BYTES("[fine\n"), 1, "expected [NAME]"},
    {BYTES("[fine] plugin = oct.so\n"), 1, "expected [NAME] alone"},
    {BYTES("[my codec]\n"), 1, "is not a section name"},
    {BYTES("[a2345678901234567890123456789012345678901234567890]\n"), 1, "1 to 48 ASCII"},
    {BYTES(FINE "  continued\nfacing = -z\n"), 5, "expected key = value"},
    {BYTES(FINE "facing ; = -z\n"), 5, "expected key = value"},
    {BYTES(FINE "facing =\n"), 5, "facing has no value"},
    {BYTES(FINE "facing = ; later\n"), 5, "facing has no value"},
    {BYTES(FINE "facing = \"-z\n"), 5, "quotes"},
    {BYTES("; old Mac\r[fine]\rplugin = oct.so\r"), 1, "LF or CRLF"},
    {BYTES("\xFE\xFF\0[\0a\0]\0\n"), 1, "save the file as UTF-8"},
    {BYTES("\xFF\xFE[\0a\0]\0\n\0"), 1, "save the file as UTF-8"},
};

START_TEST(a_bad_line_is_named) {
    assert_refused(bad_files[_i].ini, bad_files[_i].size, bad_files[_i].line, bad_files[_i].reason);
}
END_TEST

START_TEST(an_overlong_line_is_named) {
    const char *ini = scratch_text("[fine]\n\nplugin = %02000d.so\n", 0);
    assert_refused(ini, strlen(ini), 3, "the limit is 1000 bytes");
}
END_TEST

START_TEST(what_is_no_file_is_refused_at_once) {
    static const char *const cases[][2] = {
        {"gone.ini", "No such file"}, {"folder", "a directory"}, {"fifo", "not a regular file"}};
    ck_assert(mkdir("folder", 0700) == 0 && mkfifo("fifo", 0600) == 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        npk_registry *registry;
        npk_error error;
        ck_assert_int_eq(npk_registry_open(&registry, cases[i][0], &error), NPK_ERROR_CONFIG);
        assert_contains(error.message, here(cases[i][0]));
        assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

/* Debian's inih has process-wide switches, which a host may have set for its own files. */
static void set_switch(const char *name, const void *value, size_t size) {
    void *variable = dlsym(RTLD_DEFAULT, name);
    if (variable)
        memcpy(variable, value, size);
}

START_TEST(a_hosts_inih_switches_change_nothing) {
    make_folder();
    set_switch("ini_max_line", &(int){16}, sizeof(int));
    set_switch("ini_initial_alloc", &(int){16}, sizeof(int));
    set_switch("ini_use_stack", &(bool){_i}, sizeof(bool));
    set_switch("ini_allow_realloc", &(bool){true}, sizeof(bool));
    set_switch("ini_allow_no_value", &(bool){true}, sizeof(bool));
    set_switch("ini_allow_bom", &(bool){false}, sizeof(bool));
    set_switch("ini_start_comment_prefixes", &(const char *){"/!"}, sizeof(char *));
    set_switch("ini_inline_comment_prefixes", &(const char *){"\"'p"}, sizeof(char *));
    for (size_t i = 0; i < COUNT_OF(saved_forms); i++)
        assert_reads_as_clean(saved_forms[i]);
    assert_refused(BYTES(FINE "facing\n"), 5, "expected key = value");
}
END_TEST

/* An inih that reads 16 as 24 changes what the file means. */
START_TEST(it_is_inih_that_parses) {
    make_folder();
    write_text("test.ini", GLOBALS "[fine]\nplugin = oct.so\nwidth = 16\n");
    write_text("shim.c",
               "#include <string.h>\n"
               "int ini_parse_stream(char *read(char *, int, void *), void *stream,\n"
               "    int take(void *, const char *, const char *, const char *), void *user) {\n"
               "  for (char line[200], *value; read(line, 200, stream);) {\n"
               "    *(value = strchr(line, '=')) = 0;\n"
               "    int swaps = !strcmp(line, \"width\");\n"
               "    take(user, \"\", swaps ? \"bits\" : line, swaps ? \"24\" : value + 1);\n"
               "  }\n  return 0;\n}\n");
    write_text("host.c", "#include <normpack/normpack.h>\nint main(void) {\n"
                         "  static npk_registry *registry; static npk_codec *codec;\n"
                         "  return npk_registry_open(&registry, \"test.ini\", 0) ||\n"
                         "    npk_codec_open(&codec, registry, \"fine\", 0) ? 9 : "
                         "(int)npk_codec_code_size(codec);\n}\n");
    build_host("host", "-I\"$SOURCE/include\" host.c shim.c");
    ck_assert_int_eq(shell("./host").status, 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_is_inih_that_parses);
    tcase_add_loop_test(tests, saved_forms_read_as_the_clean_file, 0, COUNT_OF(saved_forms));
    tcase_add_test(tests, no_part_of_a_long_comment_becomes_a_key);
    tcase_add_test(tests, long_values_and_wide_alignment_are_read_whole);
    tcase_add_loop_test(tests, a_bad_line_is_named, 0, COUNT_OF(bad_files));
    tcase_add_test(tests, an_overlong_line_is_named);
    tcase_add_test(tests, what_is_no_file_is_refused_at_once);
    tcase_add_loop_test(tests, a_hosts_inih_switches_change_nothing, 0, 2);
}
