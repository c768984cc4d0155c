/* Counting this thread's use of the heap. Linking this in wraps the program's allocator. */
#ifndef NORMPACK_CHECK_HEAP_H
#define NORMPACK_CHECK_HEAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t allocations, releases;
} heap_count;

heap_count heap_so_far(void);

typedef struct {
    struct heap_block {
        const void *start;
        size_t size;
    } blocks[4096];
    size_t count;
} heap_list;

/* Until the next call, `list` gets what this thread allocates and does not release. NULL stops. */
void list_allocations(heap_list *list);

#endif
