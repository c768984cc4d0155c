/* Counting this thread's use of the heap. Linking this in wraps the program's allocator. */
#ifndef NORMPACK_CHECK_HEAP_H
#define NORMPACK_CHECK_HEAP_H

#include <stdint.h>

typedef struct {
    int64_t allocations, releases;
} heap_count;

heap_count heap_so_far(void);

#endif
