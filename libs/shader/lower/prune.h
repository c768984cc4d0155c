/* Leaving out what is not needed. */
#ifndef NORMPACK_SHADER_PRUNE_H
#define NORMPACK_SHADER_PRUNE_H

#include <libs/shader/tree/tree.h>

/* Marks a function and all that it needs, and takes out of those the unused variables and what
 * follows a jump. Counts how often each name is mentioned and read.
 * Refuses recursion, and a call to what is never defined. */
void npks_keep(unit *u, symbol *function);

/* Drops the declarations that are not marked. */
void npks_prune(block *program);

#endif
