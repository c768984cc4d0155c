/* Leaving out of a snippet what its four public functions do not need. */
#ifndef NORMPACK_SHADER_PRUNE_H
#define NORMPACK_SHADER_PRUNE_H

#include "buffer.h"

/* A declaration goes or stays with the comment that touches it. Other comments stay. */
void npks_add_pruned(npks_buffer *to, const char *source);

#endif
