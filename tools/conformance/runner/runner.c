/* The runner's parent process: it shares a codec's checks among children, and never loads a plugin.
 */
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tools/base/child.h>
#include <tools/base/target.h>

#include "blame.h"
#include "examine.h"
#include "usage.h"

enum { MOST_SHARES = 8 };

/* What the children have told of one codec. */
typedef struct {
    ranked_result *results;
    size_t count, forms_opened;
    char **found; /* a spec and its plugin's path for each codec, or the forms of one */
    bool opens_slowly, has_died;
    char printed[sizeof((child_end *)0)->printed];
} dossier;

typedef struct {
    errand job;
    void (*work)(const errand *job);
    dossier *all;
    report in_progress;
} watch;

static void file_result(dossier *all, const suite_settings *settings, const report *told) {
    all->results = grow(all->results, all->count, sizeof *all->results);
    all->results[all->count++] =
        (ranked_result){told->result, told->place, rank_of(settings, told->result.check)};
}

/* An instruction set replaces the whole place; anything else only the part after it. */
static void note_place(verdict *place, const char *where) {
    const int kept = strncmp(where, "on ", 3) == 0 ? 0 : (int)strcspn(place->message, ";");
    *place = verdict_of(CRASHED, "%.*s%s%s", kept, place->message, kept ? "; " : "", where);
}

static void receive(void *context, const void *message, size_t size) {
    (void)size;
    watch *over = context;
    const report *told = message;
    if (told->kind == MISTYPED)
        stop("%s", told->result.verdict.message);
    if (told->kind == STARTED)
        over->in_progress = *told;
    if (told->kind == MOVED)
        note_place(&over->in_progress.result.verdict, told->result.verdict.message);
    if (told->kind == JUDGED)
        file_result(over->all, over->job.settings, told);
    if (told->kind == FOUND || told->kind == FORM)
        append_text(&over->all->found, text_of("%s", told->result.spec));
    if (told->kind == FOUND)
        append_text(&over->all->found, text_of("%s", told->result.verdict.message));
    if (told->kind == FORM)
        over->all->opens_slowly = told->result.verdict.outcome == WARNED;
    if (told->kind == JUDGED && strcmp(told->result.check, "open") == 0)
        show_progress(++over->all->forms_opened, 0, basename(told->result.spec));
}

static void work(void *context) { ((watch *)context)->work(&((watch *)context)->job); }

static size_t processors(void) {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return count < MOST_SHARES ? (size_t)count : MOST_SHARES;
}

/* A busy GPU can keep a sound shader waiting. */
static const char *suspects_in(const char *check_name) {
    const bool runs_shaders = strstr(check_name, "shader") || strcmp(check_name, "frame-es") == 0;
    return runs_shaders ? "the plugin, or what runs its shader," : "the plugin";
}

static void supervise(watch *watches, size_t count) {
    const suite_settings *settings = watches->job.settings;
    child_job jobs[MOST_SHARES + MOST_CHECKS];
    child_end ends[COUNT_OF(jobs)];
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (child_job){work, receive, &watches[i], settings->patience};
        if (settings->in_process)
            ends[i] = run_here(&jobs[i]);
    }
    if (!settings->in_process)
        run_children(ends, jobs, count, processors());
    for (size_t i = 0; i < count; i++) {
        dossier *all = watches[i].all;
        if (!*all->printed && !watches[i].job.fresh)
            memcpy(all->printed, ends[i].printed, sizeof all->printed);
        if (*ends[i].death) {
            check_result *last = &watches[i].in_progress.result;
            last->verdict = verdict_of(CRASHED, "%s%s%s %s", last->verdict.message,
                                       *last->verdict.message ? ": " : "", suspects_in(last->check),
                                       ends[i].death);
            file_result(all, settings, &watches[i].in_progress);
            all->has_died = true;
        }
    }
}

static void share_out(errand job, dossier *all) {
    watch *watches = allocate(MOST_SHARES + MOST_CHECKS, sizeof *watches);
    size_t count = 0;
    job.forms = all->found;
    job.opens_slowly = all->opens_slowly;
    job.shares = job.settings->in_process ? 1 : processors();
    for (job.share = 0; job.share < job.shares; job.share++)
        watches[count++] = (watch){.job = job, .work = examine_forms, .all = all};
    for (size_t rank = 0; (job.fresh = check_at(job.settings, rank)); rank++)
        if (job.fresh->scope == FRESH && is_selected(job.settings, job.fresh->name))
            watches[count++] = (watch){.job = job, .work = examine_afresh, .all = all};
    supervise(watches, count);
    free(watches);
}

static void file_last(dossier *all, const errand *job, const char *name, verdict found) {
    report told = {JUDGED, {.verdict = found}, SIZE_MAX};
    snprintf(told.result.spec, sizeof told.result.spec, "%s", job->spec);
    snprintf(told.result.check, sizeof told.result.check, "%s", name);
    file_result(all, job->settings, &told);
}

static void examine_codec(const errand *job, dossier *all) {
    supervise(&(watch){.job = *job, .work = survey_codec, .all = all}, 1);
    if (all->found && !all->has_died)
        share_out(*job, all);
    if (all->found && !all->has_died)
        file_last(all, job, "close",
                  verdict_of(PASSED, "each form closes, and the plugin unloads"));
    file_last(all, job, "quiet",
              *all->printed
                  ? verdict_of(FAILED, "it printed \"%.*s\" on the host's stdout; expected nothing",
                               (int)strcspn(all->printed, "\n"), all->printed)
              : job->settings->in_process || all->has_died
                  ? verdict_of(SKIPPED, "this needs a child process that finishes")
                  : verdict_of(PASSED, "nothing is printed on stdout"));
}

typedef struct {
    result_handler *handle;
    void *context;
} audience;

static void hand_on(const errand *job, dossier *all, audience to) {
    clear_progress();
    if (all->count)
        assign_blame(all->results, all->count, job->settings);
    for (const ranked_result *next = all->results; next && next < all->results + all->count; next++)
        if (is_selected(job->settings, next->result.check) ||
            next->result.verdict.outcome >= FAILED)
            to.handle(to.context, job->spec, &next->result);
    free(all->results);
}

static void check_spec(errand job, audience to) {
    dossier codecs = {0};
    supervise(&(watch){.job = job, .work = find_codecs, .all = &codecs}, 1);
    hand_on(&job, &codecs, to);
    for (char **codec = codecs.found; !codecs.has_died && codec && *codec; codec += 2) {
        dossier all = {0};
        job.spec = codec[0];
        job.plugin_path = codec[1];
        examine_codec(&job, &all);
        hand_on(&job, &all, to);
        free_texts(all.found);
    }
    free_texts(codecs.found);
}

static void require_known_check(const suite_settings *settings, const char *name) {
    char known[2048] = "";
    const check *which;
    for (size_t rank = 0; (which = check_at(settings, rank)); rank++) {
        if (names_check(name, which->name))
            return;
        snprintf(known + strlen(known), sizeof known - strlen(known), " %s", which->name);
    }
    if (!settings->tangent_bits && strncmp(name, "frame", strlen("frame")) == 0)
        stop("the checks of frames need --tangent-bits N");
    stop("there is no check \"%.*s\"; the checks are%s", (int)strcspn(name, ","), name, known);
}

void run_suite(const suite_settings *settings, const char *spec, result_handler *handle,
               void *context) {
    errand job = {.settings = settings, .spec = spec, .named_by_user = spec != NULL};
    const audience to = {handle, context};
    usage_of_child = usage_of;
    for (const char *name = settings->only; name; name = next_name(name))
        require_known_check(settings, name);
    if (spec) {
        char *path = spec_path(spec);
        if (path && access(path, F_OK) != 0)
            stop("cannot load %s: %s", path, strerror(errno));
        free(path);
        check_spec(job, to);
        return;
    }
    npk_registry *registry;
    npk_error error;
    if (npk_registry_open(&registry, settings->config, &error) != NPK_OK)
        stop("%s", error.message);
    if (!npk_registry_count(registry))
        stop("the config names no codec, so there is nothing to check");
    for (size_t i = 0; i < npk_registry_count(registry); i++) {
        job.spec = npk_registry_name(registry, i);
        check_spec(job, to);
    }
    npk_registry_close(registry);
}

static void put_shell_word(const char *word, FILE *file) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fputs(quote, file);
    for (; *word; word++)
        fprintf(file, *word == '\'' ? "'\\%c'" : "%c", *word);
    fputs(quote, file);
}

char *rerun_command(const suite_settings *settings, const check_result *result) {
    char *command;
    FILE *text = open_text(&command);
    const char *isa = getenv("NORMPACK_ISA");
    if (isa) {
        fputs("NORMPACK_ISA=", text);
        put_shell_word(isa, text);
        fputc(' ', text);
    }
    fputs("normpack", text);
    if (settings->config) {
        fputs(" --config ", text);
        put_shell_word(settings->config, text);
    }
    fputs(" check ", text);
    put_shell_word(result->spec, text);
    fprintf(text, " --only %s --seed %" PRIu64 "%s%s", result->check, settings->seed,
            settings->thorough ? " --thorough" : "", settings->strict ? " --strict" : "");
    if (result->verdict.outcome == CRASHED && strstr(result->verdict.message, "hung"))
        fprintf(text, " --timeout %g", settings->patience);
    if (settings->tangent_bits)
        fprintf(text, " --tangent-bits %u", settings->tangent_bits);
    fclose(text);
    return command;
}
