/* Noticing a write to what threads would share: a plugin's globals, and what its open allocated. */
#ifndef NORMPACK_CHECK_WRITES_H
#define NORMPACK_CHECK_WRITES_H

#include "heap.h"

/* `in_plugin` is any address in it. One watch at a time. */
void watch_for_writes(const void *in_plugin, const heap_list *state);

/* Ends the watch. Returns what was written, in words, or NULL. */
const char *what_was_written(void);

#endif
