/* assimp and libdraco may crash or hang on a damaged file. So they run in a child process, which
 * sends what they give as blocks of bytes, for the parent to take in the same order. */
#ifndef NORMPACK_FORMATS_MESH_RELAY_H
#define NORMPACK_FORMATS_MESH_RELAY_H

#include "arrays.h"

typedef struct {
    void **blocks; /* to free, once all are taken */
    size_t count, taken;
} block_list;

/* Stops if the child dies. It has more time for a larger input. */
block_list run_library(const char *library, const char *path, size_t input_size,
                       void (*work)(const void *job), const void *job);

/* In the child. */
void send_block(const void *bytes, size_t size);
void send_string(const char *text);
void send_arrays(const mesh_arrays *arrays);

/* In the parent, to free. NULL stands for NULL. */
void *take_block(block_list *list);
mesh_arrays take_arrays(block_list *list);

#endif
