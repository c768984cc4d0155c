#include <stdlib.h>
#include <string.h>

#include <tools/conformance/checks/golden.h>
#include <tools/conformance/gpu/checks.h>
#include <tools/formats/io/output.h>

#include "cli.h"
#include "source.h"
#include <tools/base/catalog.h>
#include <tools/conformance/runner/report.h>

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

static int run(const arguments *given) {
    const char *junit_path = flag_value(given, "junit");
    const char *golden_path = flag_value(given, "write-golden");
    if (golden_path && given->operand_count != 1)
        stop("--write-golden takes one SPEC: a file of golden vectors is for one codec");
    session all = {
        .settings = {.config = config_path,
                     .only = flag_value(given, "only"),
                     .seed = (uint64_t)integer_flag(given, "seed", 1, 0, INT64_C(1) << 53),
                     .thorough = flag_value(given, "thorough"),
                     .strict = flag_value(given, "strict"),
                     .in_process = flag_value(given, "in-process"),
                     .patience = real_flag(given, "timeout", 10, 0.1, 86400),
                     .more_checks = shader_checks,
                     .tangent_bits = tangent_bits_flag(given, "tangent-bits"),
                     .more_frame_checks = shader_frame_checks},
        .prints_text = !flag_value(given, "json"),
        .rewrites_golden = golden_path,
    };
    for (size_t i = 0; i < given->operand_count; i++)
        protect_plugin(given->operands[i]);
    output *junit = junit_path ? open_output(junit_path, "the --junit report") : NULL;
    output *golden = golden_path ? open_output(golden_path, "the --write-golden file") : NULL;
    for (size_t i = 0; i < given->operand_count || i == 0; i++)
        run_suite(&all.settings, given->operand_count ? given->operands[i] : NULL, collect, &all);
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
        write_golden(output_stream(golden), config_path,
                     all.codecs ? all.codecs : (char *[]){given->operands[0], NULL});
        commit_output(golden);
    }
    free_session(&all);
    return failed ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

const command check_command = {
    .name = "check",
    .usage = "[SPEC]... [OPTION]...",
    .summary = "Hold codecs to the plugin ABI and to their own claims",
    .details =
        "Checks each SPEC, each codec of a plugin given by path, or the whole config: at\n"
        "every width, storage and instruction set that the spec leaves open. The plugin runs\n"
        "in a child process, which contains accidents but is no sandbox.",
    .example = "normpack check ./my-codec.so --junit results.xml",
    .flags =
        (const flag[]){
            {.name = "only", .value = "CHECK", .help = "run one check, or a family such as shader"},
            {.name = "tangent-bits",
             .value = "N",
             .help = "also check tangent frames, with N bits for the angle"},
            {.name = "seed", .value = "N", .help = "for the random inputs (default 1)"},
            {.name = "thorough", .help = "decode all 2^32 codes, and sample more; takes minutes"},
            {.name = "strict", .help = "make warnings fail"},
            {.name = "in-process", .help = "use no child process, for a debugger"},
            {.name = "timeout",
             .value = "SECONDS",
             .help = "without progress, after which it has hung (default 10)"},
            {.name = "write-golden",
             .value = "FILE",
             .help = "if all pass, record the format as C source"},
            {.name = "json", .help = "print JSON"},
            {.name = "junit", .value = "FILE", .help = "also write JUnit XML"},
            {0}},
    .most_operands = SIZE_MAX,
    .run = run,
};
