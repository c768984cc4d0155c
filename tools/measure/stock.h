/* Any number of normals in a fixed amount of memory, to be measured many times over. Repeats are
 * counted instead of stored, and what still does not fit goes to a nameless temporary file. */
#ifndef NORMPACK_MEASURE_STOCK_H
#define NORMPACK_MEASURE_STOCK_H

#include <stdbool.h>

#include <tools/base/sphere.h>

enum { BATCH_NORMALS = 1024 };

typedef struct {
    size_t count;
    normal normals[BATCH_NORMALS];
    uint32_t weights[BATCH_NORMALS]; /* how many each stands for */
} parcel;

typedef struct stock stock;

stock *new_stock(void);
/* False if it was seen lately. Stops if the temporary file cannot be written. */
bool add_to_stock(stock *kept, const normal *n);
size_t stocked_batches(const stock *kept);
/* The result is `room`, or else lasts until the stock changes. */
const parcel *stocked_batch(const stock *kept, size_t index, parcel *room);
void free_stock(stock *kept); /* NULL does nothing */

#endif
