/* How to put an answer to use: the commands to run, and the INI section to paste. */
#ifndef NORMPACK_ADVICE_RECIPE_H
#define NORMPACK_ADVICE_RECIPE_H

#include "ranking.h"

typedef struct {
    const char *path; /* NULL without a file */
    char **flags;     /* the words that say how to read it, ended by NULL; may be NULL */
} recipe_input;

/* Lines for a POSIX shell that give its codes and its shader, for free_texts. */
char **commands_for(const ranking *steps, const choice *answer, recipe_input input);

/* An INI section that opens this codec with these options, to free. */
char *section_for(const form *one);

#endif
