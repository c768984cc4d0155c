/* Reading through a library that may hang or crash on a damaged file: it runs in a child process,
 * on the whole file in memory. */
#ifndef NORMPACK_FORMATS_ISOLATE_H
#define NORMPACK_FORMATS_ISOLATE_H

#include "formats.h"

typedef struct {
    char *bytes; /* the reader may change them; two NULs follow the last */
    size_t size;
} file_contents;

typedef struct {
    const char *path, *library;
    int64_t largest_gib;
    double seconds; /* of silence that mean a hang; each megabyte of the file adds one */
    /* In the child: sends normals to `to` and returns NULL, or returns why it cannot. */
    char *(*read)(const void *context, file_contents file, const sink *to);
    const void *context;
} risky_reader;

void read_isolated(const risky_reader *reader, const sink *to);

#endif
