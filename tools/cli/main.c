#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include <tools/base/catalog.h>

#define COMMANDS(X)                                                                                \
    X(list)                                                                                        \
    X(info)                                                                                        \
    X(pack)                                                                                        \
    X(unpack) X(transcode) X(texture) X(compare) X(check) X(new) X(shader) X(render) X(bench)

#define DECLARE(name) extern const command name##_command;
#define ADDRESS(name) &name##_command,
COMMANDS(DECLARE)
static const command *const commands[] = {COMMANDS(ADDRESS)};

const char *invoked_as;

static void print_help(FILE *file) {
    fputs("Usage: normpack [--config FILE] COMMAND ...\n\n"
          "Packs unit normals into 8 to 32 bits, with codecs loaded from plugins.\n\nCommands:\n",
          file);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(file, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n"
          "  --config FILE  the INI file; else $NORMPACK_CONFIG, else the installed one\n"
          "  --help         this text; after a command, that command's, with an example\n"
          "  --version      the release\n\n"
          "A SPEC is NAME[:key=value,...], such as oct:bits=24,precise=true. With a / in it,\n"
          "NAME is the path of a plugin. Exit status: 0 done; 1 a check failed, --strict met\n"
          "a warning, or no codec meets compare's need; 2 bad usage, config or input.\n",
          file);
}

static int dispatch(int argc, char **argv) {
    if (argc > 1 && strcmp(*argv, "--config") == 0) {
        config_path = argv[1];
        argc -= 2, argv += 2;
    } else if (argc && strncmp(*argv, "--config=", 9) == 0) {
        config_path = *argv + 9;
        argc--, argv++;
    }
    if (!argc || strcmp(*argv, "--help") == 0 || strcmp(*argv, "-h") == 0) {
        print_help(argc ? stdout : stderr);
        return argc ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    if (strcmp(*argv, "--version") == 0) {
        printf("normpack %s\n", npk_version());
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(*argv, commands[i]->name) != 0)
            continue;
        arguments given;
        const bool proceed = parse_arguments(&given, commands[i], argc, argv);
        keep_warnings(flag_value(&given, "strict"));
        if (proceed)
            protect_config();
        const int status = proceed ? commands[i]->run(&given) : EXIT_SUCCESS;
        free(given.flags);
        return status;
    }
    stop("\"%s\" is not a command; normpack --help lists them", *argv);
}

int main(int argc, char **argv) {
    invoked_as = argv[0];
    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        stop("cannot write the standard output: %s", strerror(errno));
    return status;
}
