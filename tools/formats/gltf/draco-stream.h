/* libdraco, for C. It runs in a child process, whose end frees all that these return. */
#ifndef NORMPACK_FORMATS_DRACO_STREAM_H
#define NORMPACK_FORMATS_DRACO_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_stream draco_stream;

/* NULL if it does not decode, with the cause in `problem`. */
const draco_stream *decode_draco(const void *bytes, size_t size, const char **problem);
size_t draco_point_count(const draco_stream *stream);
/* Three indices for each. */
uint32_t *draco_triangles(const draco_stream *stream, size_t *count);
/* NULL unless it has such an attribute. Normalized integers come within -1 to 1. */
float *draco_values(const draco_stream *stream, size_t id, size_t axes, bool is_normalized);

#ifdef __cplusplus
}
#endif

#endif
