/* The little that we need of OpenEXR, whose C interface in 3.1 lacks DWA. What can fail returns
 * NULL, or the library's message. One file is read at a time, and it is never closed. */
#ifndef NORMPACK_FORMATS_OPENEXR_H
#define NORMPACK_FORMATS_OPENEXR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    const char *part_name; /* empty in a file of one part */
    int part;
    int64_t width, height;
    bool is_deep, is_integer, is_subsampled;
} exr_channel;

/* Lists the channels of every part. */
const char *open_exr(const char *path, const exr_channel **channels, size_t *count);
/* Fills four floats a texel, from channels of one part. Where one is NULL, its float is left. */
const char *read_exr_rows(const exr_channel *const channels[4], int first, int count,
                          float *texels);

/* Makes a file of float R, G and B with ZIP, in memory. */
typedef struct exr_maker exr_maker;
const char *begin_exr(exr_maker **maker, int width, int height);
const char *add_exr_row(exr_maker *maker, const float *texels);
/* Frees the maker. `write` may be NULL. */
void end_exr(exr_maker *maker, void (*write)(void *context, const void *bytes, size_t size),
             void *context);

#ifdef __cplusplus
}
#endif

#endif
