/* The command's commands, and their arguments. */
#ifndef NORMPACK_CLI_H
#define NORMPACK_CLI_H

#include <stdbool.h>
#include <stdint.h>

#include <configured.h>
#include <tools/base/support.h>

typedef struct {
    const char *name;  /* without the dashes. "output" is also -o. */
    const char *value; /* what it takes, such as "FILE"; NULL for a switch */
    const char *help;
    bool repeats;
} flag;

typedef struct arguments arguments;

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name */
    const char *summary; /* one line */
    const char *details; /* more for --help, already wrapped; may be NULL */
    unsigned formats;    /* the file_use of each list that --help gives */
    const char *example;
    const flag *flags; /* ended by one with no name; may be NULL */
    size_t least_operands, most_operands;
    int (*run)(const arguments *given); /* returns the exit status */
} command;

struct arguments {
    const command *command;
    char **operands;
    size_t operand_count;
    struct given_flag {
        const char *name, *value;
    } * flags;
    size_t flag_count;
};

extern const char *invoked_as; /* argv[0] */

/* Stops on bad usage. Returns false if it has printed the help instead. */
bool parse_arguments(arguments *given, const command *chosen, int argc, char **argv);
void print_command_help(const command *chosen);

/* The value of a flag's nth use, or NULL. A switch has the value "". */
const char *flag_at(const arguments *given, const char *name, size_t nth);
static inline const char *flag_value(const arguments *given, const char *name) {
    return flag_at(given, name, 0);
}

/* Which of the choices in its help, such as "scene|file", was given; 0 if none was. */
size_t choice_flag(const arguments *given, const char *name);

/* These stop if the flag is missing, or is not such a number. */
const char *required_flag(const arguments *given, const char *name);
double real_flag(const arguments *given, const char *name, double fallback, double low,
                 double high);
int64_t integer_flag(const arguments *given, const char *name, int64_t fallback, int64_t low,
                     int64_t high);

#endif
