/* Any number of normals in a fixed amount of memory, to be measured many times over. Repeats are
 * counted instead of stored, and what still does not fit goes to a nameless temporary file. */
#ifndef NORMPACK_MEASURE_STORE_H
#define NORMPACK_MEASURE_STORE_H

#include <stdbool.h>
#include <stdio.h>

#include <tools/base/sphere.h>

enum { BATCH_NORMALS = 1024 };

typedef struct {
    size_t count;
    normal normals[BATCH_NORMALS];
    uint32_t weights[BATCH_NORMALS]; /* how many each stands for */
} weighted_batch;

/* A nameless file in $TMPDIR, made by the first write. Each stops if it fails. */
void append_to_temporary(FILE **file, const void *bytes, size_t size);
void read_temporary(FILE *file, void *bytes, size_t size, uint64_t offset);

typedef struct normal_store normal_store;

normal_store *new_store(void);
/* False if it was seen lately. Stops if the temporary file cannot be written. */
bool add_to_store(normal_store *kept, const normal *n);
size_t stored_batches(const normal_store *kept);
/* The result is `room`, or else lasts until the store changes. */
const weighted_batch *stored_batch(const normal_store *kept, size_t index, weighted_batch *room);
void free_store(normal_store *kept); /* NULL does nothing */

#endif
