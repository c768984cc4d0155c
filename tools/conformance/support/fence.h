/* Memory between pages that fault. */
#ifndef NORMPACK_CHECK_FENCE_H
#define NORMPACK_CHECK_FENCE_H

#include <stdbool.h>
#include <stddef.h>

/* A whole number of pages of any size. */
enum { FENCED_SIZE = 1 << 16, FENCED_AREAS = 8 };

char *reserve_pages(size_t size, int protection);

/* FENCED_SIZE bytes, the same for each call with that index. */
char *fenced_area(size_t index);

typedef struct {
    bool has_faulted;
    char *address; /* NULL for a misaligned access, too */
    size_t area;   /* whose fence it is; FENCED_AREAS or more if none's */
} trespass;

/* Abandons `run` if it touches a fence, or any other memory that it may not. */
trespass run_between_fences(void (*run)(void *context), void *context);

#endif
