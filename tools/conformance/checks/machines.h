/* The checker's part inside qemu-user. */
#ifndef NORMPACK_CHECK_MACHINES_H
#define NORMPACK_CHECK_MACHINES_H

#include <tools/conformance/support/subject.h>

/* Writes the answers of these forms, on each of these instruction sets, for the check outside. */
void answer_as_guest(const suite_settings *settings, uint32_t isas, char *const *forms);

#endif
