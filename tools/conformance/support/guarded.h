/* An allocator that puts each block against a page that faults, and never uses an address again. */
#ifndef NORMPACK_CHECK_GUARDED_H
#define NORMPACK_CHECK_GUARDED_H

#include "subject.h"

typedef enum {
    UNGUARDED,
    GUARDED_BEHIND,  /* and filled with zeros */
    GUARDED_IN_FRONT /* filled with ones, and aligned no better than was asked */
} guarding;

/* NULL if there is no room left. */
void *guarded_allocate(size_t size, size_t alignment, guarding how);
bool is_guarded(const void *memory);
size_t guarded_size(const void *memory);
void guarded_release(void *memory);

/* Where an address lies from the nearest block, in words. */
shown show_guarded(const void *address);

/* The first misuse that a release has shown since the last call, in words; "" if none. */
shown guarded_damage(void);

#endif
