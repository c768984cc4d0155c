/* Finding a file, and looking at it before trusting it to inih or dlopen. */
#ifndef NORMPACK_CORE_FILE_H
#define NORMPACK_CORE_FILE_H

#include "text.h"

/* `path`, started at the first `length` bytes of `directory` unless it is absolute. To be freed;
 * NULL when out of memory. */
char *npki_join_path(const char *directory, size_t length, const char *path);

/* The same against the current directory. If that is gone, the status is `failure`. */
npk_status npki_absolute_path(char **absolute, const char *path, npk_status failure,
                              npk_error *error);

/* Opens a regular file to read, never waiting on a FIFO. On failure: -1, and *reason in words. */
int npki_open_regular(const char *path, const char **reason);

/* Why dlopen would crash on this file or misreport it; NULL if it is a whole, native library. */
const char *npki_elf_problem(int descriptor);

#endif
