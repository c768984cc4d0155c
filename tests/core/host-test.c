/* The library as a guest: it leaves the host's locale and streams alone, and a privileged host's
 * environment unread. */
#include <locale.h>
#include <stdio.h>

#include <normpack/shader.h>

#include "fixtures.h"

/* Turkish has a decimal comma, and its capital of i is not I. */
START_TEST(a_turkish_host_parses_as_any_other) {
    shell_ok("localedef -i tr_TR -f ISO-8859-9 ./tr_TR");
    setenv("LOCPATH", here(""), 1);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "tr_TR"));
    copy_plugin("stereographic", "it.so");
    npk_registry *registry = registry_of("[WIDE]\nPLUGIN = it.so\nBITS = 24\nscale = 1.75\n");
    assert_contains(canonical_of(registry, "wide"), "bits=24");
    assert_contains(canonical_of(registry, "wide"), "scale=1.75");
    assert_contains(canonical_of(registry, "wide:scale=2.5"), "scale=2.5");
    assert_contains(refusal_of(registry, "wide:scale=0", NPK_ERROR_SPEC)->message, "from 0.1 to");
    npk_registry_close(registry);
    char *snippet;
    npk_shader_text(&snippet, open_spec("stereographic:scale=1.75"), NPK_LANGUAGE_GLSL, NULL, NULL);
    assert_contains(snippet, "stored * 1.75;");
    npk_shader_free(snippet);
    ck_assert_str_eq(scratch_text("%.1f", 1.5), "1,5");
    ck_assert(uselocale(NULL) == LC_GLOBAL_LOCALE);
}
END_TEST

START_TEST(the_library_never_prints_forks_exits_or_trusts_the_environment) {
    const char *imports =
        shell_ok("nm -D --undefined-only \"$BUILD/.libs/libnormpack.so\" | sed 's/@.*//'");
    static const char *const banned[] = {"getenv", "setlocale", "stdout", "stderr",
                                         "printf", "puts",      "perror", "fork",
                                         "system", "exit",      "_exit",  "abort"};
    assert_contains(imports, " secure_getenv\n");
    for (size_t i = 0; i < COUNT_OF(banned); i++)
        ck_assert_msg(!strstr(imports, scratch_text(" %s\n", banned[i])), "it uses %s", banned[i]);
}
END_TEST

/* The kernel treats a program as setgid when it starts with two different group ids. */
START_TEST(a_setgid_host_ignores_the_environment) {
    write_text("host.c", "#include <stdio.h>\n#include <normpack/normpack.h>\n"
                         "int main(void) { npk_registry *r; npk_error e = {0};\n"
                         "npk_registry_open(&r, NULL, &e); return puts(e.message) < 0; }\n");
    build_host("host", "-I\"$SOURCE/include\" host.c");
    static const char *const settings[] = {"NORMPACK_CONFIG=planted", "NORMPACK_ISA=planted"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_contains(shell("%s ./host", settings[i]).out, "planted");
        const char *said = shell("%s setpriv --egid 1 --keep-groups ./host", settings[i]).out;
        ck_assert_msg(*said && !strstr(said, "planted"), "it said \"%s\"", said);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_library_never_prints_forks_exits_or_trusts_the_environment);
    if (access("/usr/share/i18n/locales/tr_TR", R_OK) == 0)
        tcase_add_test(tests, a_turkish_host_parses_as_any_other);
    else
        note_skip("the locale test needs locale sources (Debian: locales)");
    if (geteuid() == 0)
        tcase_add_test(tests, a_setgid_host_ignores_the_environment);
    else
        note_skip("the setgid test needs root");
}
