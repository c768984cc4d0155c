#include "c-text.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <normpack/shader.h>
#include <tools/base/target.h>

#include "pairs.h"

enum { USUAL_FORMS = 4 };

typedef struct {
    const suite_settings *settings;
    uint32_t tangent_bits;
    char *directory;
    struct form {
        const char *spec;
        npk_codec *codec;
        char *text;
    } * forms;
    size_t count;
} workshop;

static printed_form printed_as(const workshop *shop, size_t index) {
    return (printed_form){shop->forms[index].codec, shop->tangent_bits};
}

/* A form may be refused, have no shader, or leave no room for the tangent. */
static verdict add_form(workshop *shop, const char *spec) {
    struct form form = {.spec = spec};
    char prefix[32];
    const npk_shader_options options = {sizeof options, NPK_LANGUAGE_C, .prefix = prefix,
                                        .tangent_bits = shop->tangent_bits};
    npk_error error;
    snprintf(prefix, sizeof prefix, "form%zu_", shop->count);
    if (open_target(&form.codec, shop->settings->config, spec, 0, &error) != NPK_OK)
        return verdict_of(SKIPPED, "%s", error.message);
    const npk_status status = npk_shader_text_with(&form.text, form.codec, &options, &error);
    if (status != NPK_OK) {
        npk_codec_close(form.codec);
        return verdict_of(status == NPK_ERROR_NO_SHADER || status == NPK_ERROR_ARGUMENT ? SKIPPED
                                                                                        : FAILED,
                          "%s", error.message);
    }
    shop->forms = grow(shop->forms, shop->count, sizeof form);
    shop->forms[shop->count++] = form;
    return verdict_of(PASSED, "has a shader");
}

/* All of them, or a few spread from the first to the last. */
static verdict add_forms(workshop *shop, char *const *specs) {
    size_t count = 1;
    while (specs[count])
        count++;
    const bool takes_all = shop->settings->thorough || count <= USUAL_FORMS;
    verdict worst = add_form(shop, specs[0]);
    for (size_t i = 1; i < (takes_all ? count : USUAL_FORMS) && worst.outcome != FAILED; i++) {
        const verdict found =
            add_form(shop, specs[takes_all ? i : i * (count - 1) / (USUAL_FORMS - 1)]);
        if (found.outcome > worst.outcome)
            worst = found;
    }
    return worst;
}

static FILE *open_in(const workshop *shop, const char *name, const char *mode) {
    char *path = text_of("%s/%s", shop->directory, name);
    FILE *file = fopen(path, mode);
    free(path);
    return file;
}

static bool close_written(FILE *file) {
    if (!file)
        return false;
    const bool is_whole = !ferror(file);
    return fclose(file) == 0 && is_whole;
}

static bool write_program(const workshop *shop, size_t forms) {
    FILE *source = open_in(shop, "codec.c", "w"), *questions = open_in(shop, "questions", "w");
    printed_form *printed = allocate(shop->count, sizeof *printed);
    for (size_t i = 0; source && questions && i < forms; i++) {
        fputs(shop->forms[i].text, source);
        printed[i] = printed_as(shop, i);
        write_questions(questions, printed[i], shop->settings->seed);
        still_working();
    }
    if (source)
        write_answering_main(source, printed, forms);
    free(printed);
    const bool has_source = close_written(source);
    return close_written(questions) && has_source;
}

/* Runs a script whose $1 is the directory. A process with an EGL context must not fork. */
static bool run_script(const workshop *shop, double cpu_seconds, const char *script) {
    char *command = text_of("ulimit -c 0; ulimit -t %.0f; exec </dev/null >\"$1/log\" 2>&1; %s",
                            ceil(cpu_seconds), script);
    char *arguments[] = {"sh", "-c", command, "sh", shop->directory, NULL};
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ) == 0) {
        for (; waitpid(child, &status, WNOHANG) == 0; poll(NULL, 0, 20))
            still_working();
    }
    free(command);
    return status == 0;
}

/* The log's first error, or else its first line. */
static verdict blame(const workshop *shop, outcome which, const char *what) {
    char line[400], chosen[sizeof line] = "";
    FILE *log = open_in(shop, "log", "r");
    while (log && !strstr(chosen, "error") && fgets(line, sizeof line, log))
        if (!*chosen || strstr(line, "error"))
            memcpy(chosen, line, sizeof line);
    if (log)
        fclose(log);
    return verdict_of(which, "%s%s%.*s", what, *chosen ? ": " : "", (int)strcspn(chosen, "\n"),
                      chosen);
}

static verdict build_and_run(const workshop *shop, size_t forms) {
    const double patience = shop->settings->patience;
    if (!write_program(shop, forms))
        return verdict_of(SKIPPED, "cannot write in %s: %s", shop->directory, strerror(errno));
    if (!run_script(shop, patience + 5 * (double)forms,
                    "${CC:-cc} -std=c99 -O1 -o \"$1/codec\" \"$1/codec.c\" -lm"))
        return blame(shop, FAILED, "it does not compile");
    if (!run_script(shop, patience + (double)forms / 5,
                    "\"$1/codec\" <\"$1/questions\" >\"$1/answers\" || exit"))
        return blame(shop, FAILED, "it crashes or hangs");
    return verdict_of(PASSED, "ran");
}

static verdict judge_forms(const workshop *shop, FILE *questions, FILE *answers) {
    agreement total = {0};
    for (size_t i = 0; i < shop->count; i++) {
        const verdict found = judge_answers(&total, questions, answers, printed_as(shop, i));
        if (found.outcome != PASSED)
            return verdict_of(found.outcome, "as %s: %s", shop->forms[i].spec, found.message);
        still_working();
    }
    const char *plural = shop->count == 1 ? "" : "s";
    const char *items = shop->tangent_bits ? "frames" : "normals";
    if (!total.other_codes && !total.other_floats)
        return verdict_of(PASSED, "in %zu form%s, %zu %s and codes get the library's bits",
                          shop->count, plural, total.packed, items);
    return verdict_of(PASSED,
                      "in %zu form%s, %zu codes decode within %.2g degrees of the library; %zu "
                      "%s get another code, as good",
                      shop->count, plural, total.unpacked,
                      fmax(total.largest_normal_deg, total.largest_tangent_deg), total.other_codes,
                      items);
}

static verdict try_forms(const workshop *shop) {
    verdict result = build_and_run(shop, shop->count);
    /* If a program with no codec in it fails too, the plugin is not at fault. */
    if (result.outcome == FAILED && build_and_run(shop, 0).outcome != PASSED)
        return blame(shop, SKIPPED, "no C compiler works here ($CC, or cc)");
    if (result.outcome != PASSED)
        return result;
    FILE *questions = open_in(shop, "questions", "r"), *answers = open_in(shop, "answers", "r");
    result = questions && answers ? judge_forms(shop, questions, answers)
                                  : verdict_of(SKIPPED, "cannot read in %s", shop->directory);
    if (questions)
        fclose(questions);
    if (answers)
        fclose(answers);
    return result;
}

static verdict try_in_a_directory(workshop *shop) {
    const char *parent = getenv("TMPDIR");
    shop->directory = text_of("%s/normpack-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(shop->directory))
        return verdict_of(SKIPPED, "cannot create %s: %s", shop->directory, strerror(errno));
    const verdict result = try_forms(shop);
    run_script(shop, shop->settings->patience, "command -p rm -r -- \"$1\"");
    return result;
}

static verdict check_text(const subject *tested, uint32_t tangent_bits) {
    workshop shop = {.settings = tested->settings, .tangent_bits = tangent_bits};
    verdict result = add_forms(&shop, tested->forms);
    if (result.outcome == PASSED)
        result = try_in_a_directory(&shop);
    for (size_t i = 0; i < shop.count; i++) {
        npk_shader_free(shop.forms[i].text);
        npk_codec_close(shop.forms[i].codec);
    }
    free(shop.forms);
    free(shop.directory);
    return result;
}

verdict check_c_text(subject *tested) { return check_text(tested, 0); }
verdict check_c_frames(subject *tested) {
    return check_text(tested, tested->settings->tangent_bits);
}
