/* Counting, failing and guarding this thread's allocations. Linking this in wraps the program's
 * allocator and mmap. */
#ifndef NORMPACK_CHECK_HEAP_H
#define NORMPACK_CHECK_HEAP_H

#include "guarded.h"

/* A sanitizer owns the allocator, so that allocations can only be counted and listed. */
extern const bool is_sanitized;

typedef struct {
    int64_t allocations, releases; /* a mapping is both at once */
    int64_t mapped_pages;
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

/* Makes one allocation fail: for 1, the next. 0 makes none. Returns whether the failure that was
 * last asked for has happened. */
bool fail_allocation(int64_t which);

void guard_allocations(guarding how);

#endif
