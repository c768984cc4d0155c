/* What the readers and writers of every format share. */
#ifndef NORMPACK_FORMATS_H
#define NORMPACK_FORMATS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include <configured.h>
#include <tests/conformance/sphere.h>
#include <tests/conformance/support.h>

typedef enum {
    KIND_UNKNOWN,
    KIND_BARE, /* no extension, such as a device */
    KIND_TEXT, /* also "-" */
    KIND_F32,
    KIND_BIN,
    KIND_PNG,
    KIND_EXR,
    KIND_MESH,
} file_kind;

/* By the extension alone, in any letter case. */
file_kind kind_of(const char *path);
bool has_extension(const char *path, const char *extension);

/* Both 0 for anything but an image. */
typedef struct {
    uint32_t width, height;
} image_size;

enum { LONGEST_SIDE = 1 << 16, MOST_TEXELS = 1 << 30 };

#define GREYSCALE_PROBLEM                                                                          \
    "it is a greyscale image, such as a height map; normals need three channels"

/* Why an image cannot have this size, as text to free; NULL if it can. */
char *size_problem(int64_t width, int64_t height);

/* Where a reader sends normals, codes or texels, so that no file need fit in memory. It calls
 * `begin` once, then `take` for each run of 1 to LONGEST_RUN items, which `take` may overwrite.
 * Images go row by row from the top. */
typedef struct {
    void (*begin)(void *context, image_size size);
    void (*take)(void *context, void *items, size_t count);
    void *context;
} sink;

enum { LONGEST_RUN = 2048 };

static inline size_t next_run(size_t remaining) {
    return remaining < LONGEST_RUN ? remaining : LONGEST_RUN;
}

/* As stop and warning, after the file's name. What they quote from it stays text. */
_Noreturn void refuse(const char *path, const char *format, ...) PRINTF_LIKE(2);
void warn_about(const char *path, const char *format, ...) PRINTF_LIKE(2);
/* Refuses if there is a problem, which it frees. */
void refuse_for(const char *path, char *problem);
_Noreturn void refuse_without(const char *path, const char *library, const char *purpose);

/* "-" is the standard input. Each stops on failure; closing stops if any read failed. */
FILE *open_input(const char *path);
void close_input(FILE *file, const char *path);
/* -1 for anything but a regular file. */
int64_t size_of_input(FILE *file);

#endif
