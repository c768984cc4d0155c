/* What other machines would do: older processors under qemu-user, and another C library. */
#include "machines.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks.h"
#include <configured.h>
#include <tools/base/target.h>
#include <tools/conformance/support/answers.h>
#include <tools/conformance/support/heap.h>
#include <tools/conformance/support/libm.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>

/* The first two forms are the plain and the precise one. */
enum { FINGERPRINTS = 2, GUEST_OUTPUT = 3 };

void answer_as_guest(const suite_settings *settings, uint32_t isas, char *const *forms) {
    const subject tested = {.settings = settings};
    static answer_sheet sheet;
    questions(&tested);
    /* An empty sheet shows that the checker itself runs on this processor. */
    bool is_heard = (npk_isas() & isas) == isas && write(GUEST_OUTPUT, &sheet, sizeof sheet) > 0;
    npk_codec *first = NULL; /* keeps the plugin loaded, and so translated */
    for (size_t i = 0; is_heard && forms[i]; i++) {
        for (uint32_t left = isas; is_heard && left; left ^= best_of(left)) {
            npk_codec *codec;
            open_target(&codec, settings->config, forms[i], best_of(left), &(npk_error){0});
            fill_sheet(&sheet, &tested, codec, i < FINGERPRINTS);
            if (codec)
                take_paths(&tested, codec, i ? SHORT_PATHS : ALL_PATHS, NULL, NULL);
            first ? npk_codec_close(codec) : (void)(first = codec);
            is_heard = write(GUEST_OUTPUT, &sheet, sizeof sheet) > 0;
        }
    }
    npk_codec_close(first);
}

typedef struct {
    const char *model, *name;
    uint32_t isas;
} processor;

/* qemu has no AVX-512, so Haswell is the best that it can show. */
static const processor processors[] = {
    {"qemu64,-pni,-cx16,-lahf-lm", "a processor with only SSE2", NPK_ISA_SSE2 | NPK_ISA_SCALAR},
    {"Haswell", "a processor with only AVX2", NPK_ISA_AVX2}};

/* Returns the wait status, or -1 if there is no qemu. */
static int run_guest(const second_process *asked, const processor *guest, uint32_t isas,
                     FILE *output) {
    const suite_settings *settings = asked->tested->settings;
    char **words = NULL;
    const char *const start[] = {"qemu-x86_64", "-cpu", guest->model, settings->checker,
                                 PACKAGE_VERSION};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        append_text(&words, text_of("%s", start[i]));
    append_text(&words, text_of("guest=%u", isas));
    append_text(&words, text_of("seed=%llu", (unsigned long long)settings->seed));
    if (settings->config)
        append_text(&words, text_of("config=%s", settings->config));
    append_text(&words, text_of("--"));
    for (size_t i = 0; i < asked->count; i++)
        append_text(&words, text_of("%s", asked->forms[i]));
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(output), GUEST_OUTPUT);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, *words, &files, NULL, words, environ) == 0) {
        const rlim_t seconds = (rlim_t)(10 + settings->patience * (double)asked->count);
        prlimit(child, RLIMIT_CPU, &(struct rlimit){seconds, seconds}, NULL);
        prlimit(child, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
        for (; waitpid(child, &status, WNOHANG) == 0; poll(NULL, 0, 10))
            still_working();
    }
    posix_spawn_file_actions_destroy(&files);
    free_texts(words);
    return status;
}

static verdict judge_guest(const second_process *asked, const answer_sheet *native, FILE *output,
                           uint32_t isas, int status) {
    static answer_sheet sheet;
    for (size_t i = 0; i < asked->count; i++) {
        for (uint32_t left = isas; left; left ^= best_of(left)) {
            char where[300];
            snprintf(where, sizeof where, "on %s, with %s", npk_isa_name(best_of(left)),
                     options_in(asked->forms[i]));
            if (fread(&sheet, sizeof sheet, 1, output) != 1)
                return verdict_of(FAILED,
                                  "%s, it dies (%s); likely code that is built for a newer "
                                  "instruction set than the request allows",
                                  where,
                                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exits");
            if (native[i].has_opened != sheet.has_opened)
                return verdict_of(FAILED, "%s, it %s", where,
                                  sheet.has_opened ? "opens" : "is refused");
            const verdict found = native[i].claims_same_bits
                                      ? compare_sheets(asked->tested, &sheet, &native[i], where)
                                      : (verdict){.outcome = PASSED};
            if (found.outcome != PASSED)
                return verdict_of(FAILED,
                                  "the same bits are claimed, but %s. Likely an estimate such as "
                                  "rsqrtps or rcpps, or a choice made by asking the processor",
                                  found.message);
        }
    }
    return (verdict){.outcome = PASSED};
}

static verdict try_processor(const second_process *asked, const answer_sheet *native,
                             const processor *guest) {
    const uint32_t isas = allowed_among(guest->isas);
    FILE *output = isas ? tmpfile() : NULL;
    if (!output)
        return verdict_of(isas ? SKIPPED : PASSED, "no temporary file can be made");
    const int status = run_guest(asked, guest, isas, output);
    verdict result;
    rewind(output);
    if (status == -1)
        result = verdict_of(SKIPPED, "qemu-x86_64 is not installed (Debian: qemu-user), so only "
                                     "this processor was seen");
    else if (fseek(output, sizeof *native - 1, SEEK_SET) != 0 || fgetc(output) == EOF)
        result = verdict_of(SKIPPED, "qemu-x86_64 -cpu %s cannot run the checker", guest->model);
    else if ((result = judge_guest(asked, native, output, isas, status)).outcome == FAILED)
        result = verdict_of(FAILED, "under qemu-x86_64 -cpu %s, %s: %s", guest->model, guest->name,
                            result.message);
    fclose(output);
    return result;
}

verdict check_processors(subject *tested) {
#ifndef __x86_64__
    return verdict_of(SKIPPED, "only an x86-64 is tried as other processors");
#endif
    if (tested->settings->in_process || !tested->settings->checker || is_sanitized)
        return verdict_of(SKIPPED, "this needs `normpack check`, child processes and no sanitizer");
    const second_process asked = {tested, tested->forms, forms_to_try(tested, 1),
                                  .fingerprints = FINGERPRINTS};
    answer_sheet *native = allocate(asked.count, sizeof *native);
    const child_end end = answer_elsewhere(native, &asked);
    verdict result =
        *end.death ? verdict_of(CRASHED, "the plugin %s", end.death) : (verdict){.outcome = PASSED};
    for (size_t i = 0; i < COUNT_OF(processors) && result.outcome == PASSED; i++)
        result = try_processor(&asked, native, &processors[i]);
    if (result.outcome == PASSED)
        result = verdict_of(PASSED, "it runs on older processors under qemu%s",
                            native->claims_same_bits ? ", and gives the same bits" : "");
    free(native);
    return result;
}

static void change_libm(const void *how) {
    (void)how;
    use_other_libm();
}

verdict check_libm(subject *tested) {
    const char *const *used = inexact_functions;
    while (*used && !imports_symbol(tested->plugin_path, *used))
        used++;
    if (!*used)
        return verdict_of(PASSED, "it calls none of the C library's inexact functions");
    if (tested->settings->in_process)
        return verdict_of(SKIPPED, "this needs child processes");
    second_process asked = {tested, tested->forms, forms_to_try(tested, 1),
                            .fingerprints = FINGERPRINTS};
    answer_sheet *usual = allocate(2 * asked.count, sizeof *usual), *other = usual + asked.count;
    answer_elsewhere(usual, &asked);
    asked.prepare = change_libm;
    bool is_claimed = false;
    for (size_t i = 0; i < asked.count; i++)
        is_claimed |= usual[i].claims_same_bits;
    if (is_claimed)
        answer_elsewhere(other, &asked);
    verdict result = verdict_of(SKIPPED, "not claimed");
    for (size_t i = 0; i < asked.count && result.outcome < FAILED; i++)
        if (usual[i].claims_same_bits && other[i].has_opened)
            result = compare_sheets(tested, &other[i], &usual[i], options_in(asked.forms[i]));
    free(usual);
    if (result.outcome == FAILED)
        return verdict_of(
            FAILED,
            "the same bits are claimed, but it calls functions such as %s, whose last "
            "bit differs between C libraries. With that bit changed, and %s",
            *used, result.message);
    return result.outcome == PASSED
               ? verdict_of(PASSED, "the last bit of %s changes nothing", *used)
               : result;
}
