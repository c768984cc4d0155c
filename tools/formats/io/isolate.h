/* Reading through a library that may hang or crash on a damaged file: it runs in a child process,
 * on the whole file in memory. */
#ifndef NORMPACK_FORMATS_ISOLATE_H
#define NORMPACK_FORMATS_ISOLATE_H

#include "input.h"

typedef struct {
    const char *library;
    int64_t largest_gib;
    double seconds; /* of silence that mean a hang; each megabyte of the file adds one */
    /* In the child, which ends with it: sends normals and parts, or returns why it cannot. */
    char *(*read)(const normal_source *source, file_contents file, const sink *to);
} risky_reader;

void read_isolated(const risky_reader *reader, const normal_source *source, const sink *to);
/* The same for bytes in place of the source's file. */
void decode_isolated(const risky_reader *reader, const normal_source *source, file_contents bytes,
                     const sink *to);

/* For `read`: has the parent protect a texture that the file refers to. */
void send_texture_name(const char *name);

#endif
