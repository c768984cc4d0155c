/* Looking at a file before trusting it to inih or dlopen. */
#ifndef NORMPACK_CORE_FILE_H
#define NORMPACK_CORE_FILE_H

/* Opens a regular file to read, never waiting on a FIFO. On failure: -1, and *reason in words. */
int npki_open_regular(const char *path, const char **reason);

/* Why dlopen would crash on this file or misreport it; NULL if it is a whole, native library. */
const char *npki_elf_problem(int descriptor);

#endif
