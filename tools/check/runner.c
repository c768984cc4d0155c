/* The runner's parent process: it starts a child for each codec, and never loads a plugin. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "checks.h"
#include "examine.h"
#include <tools/base/child.h>
#include <tools/base/target.h>

/* The checks that are not in a table, since they belong to running a plugin at all. */
static const check runner_checks[] = {{.name = "load"},
                                      {.name = "load-state"},
                                      {.name = "exports"},
                                      {.name = "open"},
                                      {.name = "close"},
                                      {.name = "quiet"},
                                      {0}};

typedef struct {
    errand job;
    result_handler *handle;
    void *context;
    check_result in_progress;
    char **found; /* a spec and its plugin's path, for each codec */
} watch;

static void hand_on(const watch *over, const check_result *result) {
    if (is_selected(over->job.settings, result->check) || result->verdict.outcome >= FAILED)
        over->handle(over->context, over->job.spec, result);
}

static void receive(void *context, const void *message, size_t size) {
    (void)size;
    watch *over = context;
    const report *told = message;
    if (told->kind == MISTYPED)
        stop("%s", told->result.verdict.message);
    if (told->kind == STARTED)
        over->in_progress = told->result;
    if (told->kind == JUDGED)
        hand_on(over, &told->result);
    if (told->kind == FOUND) {
        append_text(&over->found, text_of("%s", told->result.spec));
        append_text(&over->found, text_of("%s", told->result.verdict.message));
    }
}

static void find(void *context) { find_codecs(&((watch *)context)->job); }
static void examine(void *context) { examine_codec(&((watch *)context)->job); }

static child_end supervise(watch *over, void (*work)(void *)) {
    const suite_settings *settings = over->job.settings;
    const child_job job = {work, receive, over, settings->patience};
    const child_end end = settings->in_process ? run_here(&job) : run_child(&job);
    if (*end.death) {
        over->in_progress.verdict = verdict_of(CRASHED, "the plugin %s", end.death);
        hand_on(over, &over->in_progress);
    }
    return end;
}

static void check_codec(watch *over) {
    const child_end end = supervise(over, examine);
    check_result quiet = {.check = "quiet"};
    snprintf(quiet.spec, sizeof quiet.spec, "%s", over->job.spec);
    if (*end.printed)
        quiet.verdict =
            verdict_of(FAILED, "it printed \"%.*s\" on the host's stdout; expected nothing",
                       (int)strcspn(end.printed, "\n"), end.printed);
    else if (over->job.settings->in_process || *end.death)
        quiet.verdict = verdict_of(SKIPPED, "this needs a child process that finishes");
    else
        quiet.verdict = verdict_of(PASSED, "nothing is printed on stdout");
    hand_on(over, &quiet);
}

static void check_spec(watch over) {
    const bool loaded = !*supervise(&over, find).death;
    char **found = over.found;
    over.found = NULL;
    for (char **codec = found; loaded && codec && *codec; codec += 2) {
        over.job.spec = codec[0];
        over.job.plugin_path = codec[1];
        check_codec(&over);
    }
    free_texts(found);
}

static void require_known_check(const suite_settings *settings) {
    const check *const tables[] = {runner_checks, suite_checks, settings->more_checks};
    char known[1024] = "";
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (const check *which = tables[table]; which && which->name; which++) {
            if (is_selected(settings, which->name))
                return;
            snprintf(known + strlen(known), sizeof known - strlen(known), " %s", which->name);
        }
    }
    stop("there is no check \"%s\"; the checks are%s", settings->only, known);
}

void run_suite(const suite_settings *settings, const char *spec, result_handler *handle,
               void *context) {
    watch over = {{settings, spec, NULL, spec != NULL}, handle, context, .found = NULL};
    require_known_check(settings);
    if (spec) {
        char *path = spec_path(spec);
        if (path && access(path, F_OK) != 0)
            stop("cannot load %s: %s", path, strerror(errno));
        free(path);
        check_spec(over);
        return;
    }
    npk_registry *registry;
    npk_error error;
    if (npk_registry_open(&registry, settings->config, &error) != NPK_OK)
        stop("%s", error.message);
    if (!npk_registry_count(registry))
        stop("the config names no codec, so there is nothing to check");
    for (size_t i = 0; i < npk_registry_count(registry); i++) {
        over.job.spec = npk_registry_name(registry, i);
        check_spec(over);
    }
    npk_registry_close(registry);
}

static void put_shell_word(const char *word, FILE *file) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fprintf(file, " %s", quote);
    for (; *word; word++)
        fprintf(file, *word == '\'' ? "'\\%c'" : "%c", *word);
    fputs(quote, file);
}

char *rerun_command(const suite_settings *settings, const check_result *result) {
    char *command;
    FILE *text = open_text(&command);
    fputs("normpack", text);
    if (settings->config) {
        fputs(" --config", text);
        put_shell_word(settings->config, text);
    }
    fputs(" check", text);
    put_shell_word(result->spec, text);
    fprintf(text, " --only %s --seed %" PRIu64 "%s", result->check, settings->seed,
            settings->thorough ? " --thorough" : "");
    fclose(text);
    return command;
}
