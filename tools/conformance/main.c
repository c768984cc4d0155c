/* normpack-check, which `normpack check` runs. It is a program of its own because it wraps glibc's
 * allocator, clock and getenv. The command has checked the flags, and passes them on as
 *
 *     RELEASE [NAME=VALUE]... -- [SPEC]...
 *
 * With guest=ISAS it is running under qemu, for the check `processors`.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <configured.h>
#include <tools/base/catalog.h>
#include <tools/conformance/checks/golden.h>
#include <tools/conformance/checks/machines.h>
#include <tools/conformance/checks/shader/shader.h>
#include <tools/conformance/runner/report.h>
#include <tools/formats/io/output.h>

typedef struct {
    suite_settings settings;
    bool prints_text, rewrites_golden, breaks_golden;
    finding *findings;
    size_t count, printed;
    char **codecs;
    size_t codec_count;
} session;

static void print_new_findings(session *all) {
    clear_progress();
    if (all->prints_text && all->count > all->printed)
        print_codec_findings(all->findings + all->printed, all->count - all->printed);
    all->printed = all->count;
}

static void collect(void *context, const char *codec, const check_result *result) {
    session *all = context;
    if (!all->codec_count || strcmp(all->codecs[all->codec_count - 1], codec) != 0) {
        print_new_findings(all);
        append_text(&all->codecs, text_of("%s", codec));
        all->codec_count++;
    }
    /* A version may lack rows so far, but those that were recorded must hold. */
    if (all->rewrites_golden && strcmp(result->check, "golden") == 0) {
        if (result->verdict.outcome < FAILED)
            return;
        all->breaks_golden = true;
    }
    all->findings = grow(all->findings, all->count, sizeof *all->findings);
    all->findings[all->count++] = (finding){
        .codec = all->codecs[all->codec_count - 1],
        .spec = text_of("%s", result->spec),
        .check = text_of("%s", result->check),
        .message = text_of("%s", result->verdict.message),
        .rerun = result->verdict.outcome >= WARNED ? rerun_command(&all->settings, result) : NULL,
        .outcome = result->verdict.outcome,
    };
}

static void free_session(session *all) {
    for (finding *one = all->findings; one < all->findings + all->count; one++) {
        free(one->spec);
        free(one->check);
        free(one->message);
        free(one->rerun);
    }
    free(all->findings);
    free_texts(all->codecs);
}

static const char *setting(char **given, const char *name) {
    const size_t length = strlen(name);
    for (; *given; given++)
        if (strncmp(*given, name, length) == 0 && (*given)[length] == '=')
            return *given + length + 1;
    return NULL;
}

static double number(char **given, const char *name, double fallback) {
    return setting(given, name) ? strtod(setting(given, name), NULL) : fallback;
}

/* The values of each --only, between commas, to free; NULL if there is none. */
static char *only_names(char **given) {
    char *names = NULL;
    for (; *given; given++) {
        const char *more = setting((char *[]){*given, NULL}, "only");
        char *earlier = names;
        if (more) {
            names = text_of("%s%s%s", earlier ? earlier : "", earlier ? "," : "", more);
            free(earlier);
        }
    }
    return names;
}

static int run(char **given, char **specs) {
    const char *junit_path = setting(given, "junit");
    const char *golden_path = setting(given, "write-golden");
    config_path = setting(given, "config");
    const uint64_t seed = (uint64_t)number(given, "seed", 1);
    if (setting(given, "guest")) {
        answer_as_guest(&(suite_settings){config_path, .seed = seed},
                        (uint32_t)number(given, "guest", 0), specs);
        return EXIT_SUCCESS;
    }
    char *only = only_names(given), *own_path = realpath("/proc/self/exe", NULL);
    session all = {
        .settings = {.config = config_path,
                     .only = only,
                     .seed = seed,
                     .thorough = setting(given, "thorough"),
                     .strict = setting(given, "strict"),
                     .in_process = setting(given, "in-process"),
                     .patience = number(given, "timeout", 10),
                     .more_checks = shader_checks,
                     .tangent_bits = (uint32_t)number(given, "tangent-bits", 0),
                     .more_frame_checks = shader_frame_checks,
                     .checker = own_path},
        .prints_text = !setting(given, "json"),
        .rewrites_golden = golden_path,
    };
    protect_config();
    for (char **spec = specs; *spec; spec++)
        protect_plugin(*spec);
    output *junit = junit_path
                        ? open_output_of_kind(junit_path, "the --junit report", "<?xml*<testsuite*")
                        : NULL;
    output *golden = golden_path
                         ? open_output_of_kind(golden_path, "the --write-golden file",
                                               "/[*] Written by `normpack check --write-golden`*")
                         : NULL;
    if (!*specs)
        run_suite(&all.settings, NULL, collect, &all);
    for (char **spec = specs; *spec; spec++)
        run_suite(&all.settings, *spec, collect, &all);
    print_new_findings(&all);
    (all.prints_text ? print_findings_total : print_findings_json)(all.findings, all.count);

    if (junit) {
        write_findings_junit(output_stream(junit), all.findings, all.count);
        commit_output(junit);
    }
    const bool failed = count_outcome(all.findings, all.count, FAILED) ||
                        count_outcome(all.findings, all.count, CRASHED);
    if (golden_path && failed) {
        warning("%s is not written, since a check failed%s", golden_path,
                all.breaks_golden ? "; if no codes of the recorded format are in use, build the "
                                    "plugin without its golden vectors first"
                                  : "");
        discard_output(golden);
    } else if (golden_path) {
        write_golden(output_stream(golden), config_path, all.codecs ? all.codecs : specs);
        commit_output(golden);
    }
    free_session(&all);
    free(own_path);
    free(only);
    return failed ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    int end = 1;
    while (end < argc && strcmp(argv[end], "--") != 0)
        end++;
    if (end == argc || strcmp(argv[1], PACKAGE_VERSION) != 0)
        stop("this checker is for `normpack check` of release " PACKAGE_VERSION " to run");
    argv[end] = NULL;
    const int status = run(argv + 2, argv + end + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        stop("cannot write the standard output: %s", strerror(errno));
    return status;
}
