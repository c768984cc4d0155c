/* Running a stranger's code in a child process, which may crash, hang or exit. */
#ifndef NORMPACK_BASE_CHILD_H
#define NORMPACK_BASE_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    void (*work)(void *context); /* in the child */
    /* In the parent, for each message in turn. */
    void (*receive)(void *context, const void *message, size_t size);
    void *context;
    double patience; /* the most seconds between two messages */
} child_job;

typedef struct {
    char death[120];   /* how the child died; empty if `work` returned */
    char printed[200]; /* the start of what it wrote to stdout, which goes nowhere else */
} child_end;

typedef struct {
    double cpu_seconds;
    bool is_runnable; /* it has a processor, or waits for one */
} child_usage;

/* Where a program sets this, the time that a child waits for a processor tries no patience. */
extern child_usage (*usage_of_child)(pid_t child);

child_end run_child(const child_job *job);
/* Several, started in order. After a hang no more are started, since each might take as long. */
void run_children(child_end *ends, const child_job *jobs, size_t count, size_t at_once);
/* The same calls without a child, for a debugger. */
child_end run_here(const child_job *job);

/* For `work`. An empty message only shows that the child is alive, and outside one does nothing. */
void send_to_parent(const void *message, size_t size);

#endif
