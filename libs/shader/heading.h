/* A snippet's first comment: where it is from, what it defines, and how to use its target. */
#ifndef NORMPACK_SHADER_HEADING_H
#define NORMPACK_SHADER_HEADING_H

#include "wrapper.h"
#include <libs/shader/print/print.h>

void npks_add_heading(printer *p, const npks_form *form);

#endif
