/* Noticing a write to what threads would share: a plugin's globals, and what its open allocated. */
#ifndef NORMPACK_CHECK_WRITES_H
#define NORMPACK_CHECK_WRITES_H

#include "heap.h"

/* `in_plugin` is any address in it. One watch at a time. */
void watch_for_writes(const void *in_plugin, const heap_list *state);

typedef struct {
    const char *what;     /* in words; NULL if nothing was written */
    bool is_locked;       /* by this thread alone, or first by an atomic operation, as a lock is */
    size_t changed_bytes; /* of the globals and the state */
} writes;

/* Ends the watch. */
writes what_was_written(void);

#endif
