/* The flags of the conformance suite, which is a program of its own: tools/conformance/main.c. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tools/base/catalog.h>

#include "cli.h"
#include "source.h"

/* The folder that this program's file is in, to free; NULL if it cannot be found. POSIX has no way
 * but to search as the shell did. */
static char *own_folder(void) {
    char *found = strchr(invoked_as, '/') ? realpath(invoked_as, NULL) : NULL;
    for (const char *next = getenv("PATH"), *end; !found && next; next = *end ? end + 1 : NULL) {
        end = find_or_end(next, ':');
        char *path =
            text_of("%.*s%s/%s", (int)(end - next), next, end == next ? "." : "", invoked_as);
        found = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
    }
    if (found)
        found[file_name(found) - found - 1] = '\0';
    return found;
}

/* Where the checker is if the whole prefix has been moved, or staged under DESTDIR. */
static char *moved_checker(const char *folder) {
    static const char bin[] = NPK_BINDIR "/", checker[] = NPK_CHECKER;
    size_t shared = 0;
    for (size_t i = 0; bin[i] && bin[i] == checker[i]; i++)
        shared = bin[i] == '/' ? i + 1 : shared;
    char *path;
    FILE *text = open_text(&path);
    fprintf(text, "%s/", folder);
    for (const char *at = bin + shared; *at; at++)
        fputs(at[0] != '/' && at[1] == '/' ? "../" : "", text);
    fputs(checker + shared, text);
    fclose(text);
    return path;
}

static int run(const arguments *given) {
    if (flag_value(given, "write-golden") && given->operand_count != 1)
        stop("--write-golden takes one SPEC: a file of golden vectors is for one codec");
    integer_flag(given, "seed", 1, 0, INT64_C(1) << 53);
    real_flag(given, "timeout", 1, 0.1, 86400);
    tangent_bits_flag(given, "tangent-bits");

    static char **words, **places;
    append_text(&words, "normpack-check");
    append_text(&words, PACKAGE_VERSION);
    if (config_path)
        append_text(&words, text_of("config=%s", config_path));
    for (size_t i = 0; i < given->flag_count; i++)
        append_text(&words, text_of("%s=%s", given->flags[i].name, given->flags[i].value));
    append_text(&words, "--");
    for (size_t i = 0; i < given->operand_count; i++)
        append_text(&words, given->operands[i]);

    char *folder = own_folder();
    if (folder) {
        append_text(&places, text_of("%s/normpack-check", folder)); /* as in a build */
        append_text(&places, moved_checker(folder));
    }
    free(folder);
    append_text(&places, NPK_CHECKER);
    for (char **place = places; *place; place++)
        if (access(*place, F_OK) == 0 && execv(*place, words) != 0)
            stop("cannot run the checker %s: %s", *place, strerror(errno));
    stop("the checker is missing: `make install` puts it at " NPK_CHECKER
         ", and it is built only on Linux with glibc");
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
            {.name = "only",
             .value = "CHECK,...",
             .help = "run these checks, or a family such as shader; repeats",
             .repeats = true},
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
