#include "usage.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <tools/base/support.h>

/* The state follows the thread's name, which is in brackets and may hold some itself. */
static bool is_runnable(const char *stat_path) {
    char line[128] = "";
    FILE *file = fopen(stat_path, "re");
    const char *name_end = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (file)
        fclose(file);
    return name_end && strncmp(name_end, ") R", 3) == 0;
}

child_usage usage_of(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return (child_usage){0};
    child_usage usage = {.cpu_seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9};
    char *pattern = text_of("/proc/%d/task/*/stat", process);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc && !usage.is_runnable; i++)
        usage.is_runnable = is_runnable(threads.gl_pathv[i]);
    globfree(&threads);
    free(pattern);
    return usage;
}
