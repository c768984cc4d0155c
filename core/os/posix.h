/* What the files of the POSIX systems share. */
#ifndef NORMPACK_OS_POSIX_H
#define NORMPACK_OS_POSIX_H

#include "os.h"

/* Never waits on a FIFO. On failure: -1, and *reason in words. */
int npki_open_regular(const char *path, const char **reason);

/* Sets library->handle, or returns why not. */
const char *npki_dlopen(npki_library *library, const char *path);

/* Why dlopen would crash on this file or misreport it; NULL if it is a whole, native library. */
const char *npki_elf_problem(int descriptor);

#endif
