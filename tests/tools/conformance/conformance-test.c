/* The conformance suite on each codec of the config, or on the plugin that $PLUGIN names.
 * $ONLY picks checks, and $BRIEF only the default width of each of ours. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tests/harness.h>
#include <tools/conformance/runner/runner.h>

static suite_settings settings = {.seed = 1, .patience = 60};
static char **specs;
static bool is_ours;

typedef struct {
    size_t failures;
    bool has_golden;
} score;

static void note(void *context, const char *codec, const check_result *result) {
    (void)codec;
    score *so_far = context;
    const outcome found = result->verdict.outcome;
    so_far->failures += found >= FAILED;
    so_far->has_golden |= strcmp(result->check, "golden") == 0 && found == PASSED;
    if (found < (is_ours ? FAILED : WARNED))
        return;
    char *rerun = rerun_command(&settings, result);
    printf("%s %s: %s\n    %s\n", outcome_name(found), result->check, result->verdict.message,
           rerun);
    fflush(stdout);
    free(rerun);
}

START_TEST(conforms) {
    score total = {0};
    const char *checker = scratch_text("%s/tools/normpack-check", build_dir), *spec = specs[_i];
    const char *brief =
        is_ours ? scratch_text("%s:bits=%u", spec, npk_codec_request(open_spec("%s", spec))->bits)
                : spec;
    suite_settings emulated = settings;
    emulated.checker = access(checker, X_OK) == 0 ? checker : NULL;
    run_suite(is_ours ? &settings : &emulated, getenv("BRIEF") ? brief : spec, note, &total);
    /* qemu is slow, and each of ours has one formula for all its widths. */
    emulated.only = "processors";
    if (is_ours && !settings.only)
        run_suite(&emulated, brief, note, &total);
    ck_assert_msg(!total.failures, "%s: %zu checks failed", specs[_i], total.failures);
    ck_assert_msg(total.has_golden || !is_ours ||
                      (settings.only && strcmp(settings.only, "golden") != 0),
                  "%s has no golden vectors", specs[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    const char *plugin = getenv("PLUGIN");
    settings.only = getenv("ONLY");
    is_ours = !plugin || !*plugin;
    npk_registry *registry = NULL;
    npk_error error;
    int count = 0;
    if (!is_ours) { /* made absolute, since a test has a directory of its own */
        append_text(&specs,
                    text_of("%s/%s", *plugin == '/' ? "" : build_dir, plugin + (*plugin == '/')));
        count++;
    } else if (npk_registry_open(&registry, NULL, &error) != NPK_OK) {
        stop("%s", error.message);
    }
    for (; registry && npk_registry_name(registry, (size_t)count); count++)
        append_text(&specs, text_of("%s", npk_registry_name(registry, (size_t)count)));
    npk_registry_close(registry);
    tcase_add_loop_test(tests, conforms, 0, count);
}
