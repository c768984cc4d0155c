#include "cli.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>
#include <tools/formats/formats.h>

enum { MOST_FLAGS = 40, FIRST_FLAG = 256 };

static char *form_of(const flag *option) {
    return text_of("%s--%s %s", strcmp(option->name, "output") == 0 ? "-o, " : "", option->name,
                   option->value ? option->value : "");
}

void print_command_help(const command *chosen) {
    printf("Usage: normpack %s %s\n\n%s\n", chosen->name, chosen->usage, chosen->summary);
    if (chosen->details)
        printf("\n%s\n", chosen->details);
    print_formats(chosen->formats);
    if (chosen->flags)
        printf("\nOptions:\n");
    int width = 20;
    for (const flag *option = chosen->flags; option && option->name; option++) {
        char *form = form_of(option);
        width = (int)strlen(form) > width ? (int)strlen(form) : width;
        free(form);
    }
    for (const flag *option = chosen->flags; option && option->name; option++) {
        char *form = form_of(option);
        printf("  %-*s  %s\n", width, form, option->help);
        free(form);
    }
    printf("\nExample:\n  %s\n", chosen->example);
}

static _Noreturn void bad_usage(const command *chosen, const char *problem, const char *culprit) {
    stop("%s%s\nUsage: normpack %s %s", problem, culprit, chosen->name, chosen->usage);
}

bool parse_arguments(arguments *given, const command *chosen, int argc, char **argv) {
    struct option options[MOST_FLAGS + 3] = {{"help", no_argument, NULL, 'h'},
                                             {"config", required_argument, NULL, 'c'}};
    int output = '?';
    for (int i = 0; chosen->flags && chosen->flags[i].name; i++) {
        const flag *option = &chosen->flags[i];
        options[i + 2] = (struct option){option->name, option->value != NULL, NULL, FIRST_FLAG + i};
        if (strcmp(option->name, "output") == 0)
            output = FIRST_FLAG + i;
    }
    *given = (arguments){.command = chosen, .flags = allocate((size_t)argc, sizeof *given->flags)};
    optind = 0;
    for (int found; (found = getopt_long(argc, argv, ":ho:", options, NULL)) != -1;) {
        if (found == 'h') {
            print_command_help(chosen);
            return false;
        }
        if (found == 'c') {
            config_path = optarg;
            continue;
        }
        if (found == ':')
            bad_usage(chosen, "a value must follow ", argv[optind - 1]);
        const int index = (found == 'o' ? output : found) - FIRST_FLAG;
        if (index < 0 || !chosen->flags)
            bad_usage(chosen, "unknown option ", found == 'o' ? "-o" : argv[optind - 1]);
        const flag *option = &chosen->flags[index];
        if (!option->repeats && flag_value(given, option->name))
            bad_usage(chosen, "this is given twice: --", option->name);
        given->flags[given->flag_count++] = (struct given_flag){option->name, optarg ? optarg : ""};
    }
    given->operands = argv + optind;
    given->operand_count = (size_t)(argc - optind);
    if (given->operand_count < chosen->least_operands)
        bad_usage(chosen, "an argument is missing", "");
    if (given->operand_count > chosen->most_operands)
        bad_usage(chosen, "one argument too many: ", given->operands[chosen->most_operands]);
    return true;
}

const char *flag_at(const arguments *given, const char *name, size_t nth) {
    for (size_t i = 0; i < given->flag_count; i++)
        if (strcmp(given->flags[i].name, name) == 0 && nth-- == 0)
            return given->flags[i].value;
    return NULL;
}

const char *required_flag(const arguments *given, const char *name) {
    const char *value = flag_value(given, name);
    if (!value)
        bad_usage(given->command, "this is required: --", name);
    return value;
}

size_t choice_flag(const arguments *given, const char *name) {
    const char *value = flag_value(given, name);
    if (!value)
        return 0;
    const flag *option = given->command->flags;
    while (strcmp(option->name, name) != 0)
        option++;
    size_t index = 0;
    for (const char *at = option->value; *at; index++) {
        const size_t length = strcspn(at, "|");
        if (length == strlen(value) && strncasecmp(at, value, length) == 0)
            return index;
        at += length + (at[length] == '|');
    }
    stop("--%s must be one of %s, not \"%s\"", name, option->value, value);
}

double real_flag(const arguments *given, const char *name, double fallback, double low,
                 double high) {
    const char *text = flag_value(given, name);
    if (!text)
        return fallback;
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !(value >= low && value <= high))
        stop("--%s must be a number from %.16g to %.16g, not \"%s\"", name, low, high, text);
    return value;
}

int64_t integer_flag(const arguments *given, const char *name, int64_t fallback, int64_t low,
                     int64_t high) {
    const double value = real_flag(given, name, (double)fallback, (double)low, (double)high);
    if (value != floor(value))
        stop("--%s must be a whole number, not \"%s\"", name, flag_value(given, name));
    return (int64_t)value;
}
