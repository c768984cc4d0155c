/* What the core needs of a system: the environment, paths, files and loading a library. */
#ifndef NORMPACK_OS_H
#define NORMPACK_OS_H

#include <stdbool.h>
#include <stdio.h>

/* NULL also in a program that runs with more privilege than its user. */
const char *npki_environment(const char *name);

/* `path`, started at the first `length` bytes of `directory` unless it is absolute; or at the
 * current directory. To be freed; NULL, with errno set, on failure. */
char *npki_join_path(const char *directory, size_t length, const char *path);
char *npki_absolute_path(const char *path);

/* A regular file, to read. On failure *reason is in words, or NULL when out of memory. */
FILE *npki_open_file(const char *path, const char **reason);

typedef struct {
    void *handle;
    int private_copy; /* a descriptor, or -1 */
} npki_library;

/* Returns NULL, or why it cannot. Close the library either way. */
const char *npki_open_library(npki_library *library, const char *path, bool private_copy);
void *npki_library_symbol(const npki_library *library, const char *name);
void npki_close_library(npki_library *library);

/* Why dlopen would crash on this file or misreport it; NULL if it is a whole, native library. */
const char *npki_elf_problem(int descriptor);

#endif
