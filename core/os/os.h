/* What the core needs of a system: the environment, paths, files and loading a library. A build
 * takes one line of these:
 *
 *                  paths and files    loading
 *     Linux        posix.c            dlopen.c, linux.c, elf.c
 *     macOS        posix.c            dlopen.c, macos.c
 *     Windows      windows.c          windows-dll.c
 *     WebAssembly  posix.c            loader-absent.c, which any system may take
 */
#ifndef NORMPACK_OS_H
#define NORMPACK_OS_H

#include <stdbool.h>
#include <stdio.h>

/* The caller's space for a text that has to be converted. The result may point into it. */
typedef struct {
    char text[4096];
} npki_room;

/* NULL also in a program that runs with more privilege than its user. */
const char *npki_environment(const char *name, npki_room *room);

/* These give a path to be freed; or NULL, with errno set. A relative `path` starts at the first
 * `length` bytes of `directory`, or at the current directory. */
char *npki_join_path(const char *directory, size_t length, const char *path);
char *npki_absolute_path(const char *path);

/* Where the last separator is, in an absolute path. */
size_t npki_directory_length(const char *path);

/* Takes over the allocated path of a plugin, or NULL, and gives it this system's extension. */
char *npki_library_path(char *path);

/* A regular file, to read as bytes. On failure *reason is in words, or NULL when out of memory. */
FILE *npki_open_file(const char *path, const char **reason);

#define NPKI_NO_MEMORY "out of memory"
#define NPKI_TRUNCATED "the file is truncated; build or copy it again"
#define NPKI_FOREIGN "it was built for another architecture; rebuild it for this machine"

typedef struct {
    void *handle;
    union {
        int descriptor;
        void *path;
    } private_copy;
} npki_library;

/* Takes a zeroed library, and returns NULL or why it cannot. Close the library either way. With
 * `private_copy`, the file may be replaced while it is loaded. */
const char *npki_open_library(npki_library *library, const char *path, bool private_copy,
                              npki_room *room);
typedef void (*npki_function)(void);
npki_function npki_library_function(const npki_library *library, const char *name);
void npki_close_library(npki_library *library);

#endif
