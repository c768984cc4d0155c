/* compare --tangent-bits. */
#ifndef NORMPACK_CLI_COMPARE_FRAMES_H
#define NORMPACK_CLI_COMPARE_FRAMES_H

#include "cli.h"

/* Returns the exit status. */
int compare_frames(const arguments *given);

#endif
