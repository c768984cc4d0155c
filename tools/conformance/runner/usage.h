/* What Linux says of a process, so that a busy machine is not taken for a hang. */
#ifndef NORMPACK_CHECK_USAGE_H
#define NORMPACK_CHECK_USAGE_H

#include <tools/base/child.h>

child_usage usage_of(pid_t process);

#endif
