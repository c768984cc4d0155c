/* Writing the golden vectors that check_golden reads. */
#ifndef NORMPACK_CHECK_GOLDEN_H
#define NORMPACK_CHECK_GOLDEN_H

#include <stdio.h>

/* C source for every form of each of the specs, which are ended by NULL. */
void write_golden(FILE *file, const char *config, char *const *specs);

#endif
