#include "world.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <tools/base/support.h>

#define WRAPPER __attribute__((visibility("default")))

static time_t stopped_at;

void stop_the_clock(time_t at) { stopped_at = at; }

WRAPPER int clock_gettime(clockid_t clock, struct timespec *now) {
    static _Thread_local int (*next)(clockid_t, struct timespec *);
    if (stopped_at && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
        *now = (struct timespec){stopped_at, stopped_at % 1000000000};
        return 0;
    }
    if (!next)
        *(void **)&next = dlsym(RTLD_NEXT, "clock_gettime");
    return next(clock, now);
}

WRAPPER int timespec_get(struct timespec *now, int base) {
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

WRAPPER int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    struct timespec fine;
    const int status = clock_gettime(CLOCK_REALTIME, &fine);
    *now = (struct timeval){fine.tv_sec, fine.tv_nsec / 1000};
    return status;
}

WRAPPER time_t time(time_t *also) {
    struct timeval now;
    gettimeofday(&now, NULL);
    if (also)
        *also = now.tv_sec;
    return now.tv_sec;
}

static struct {
    bool is_on, keeps;
    const char *value;
    char last[64];
} watch;

void watch_environment(bool keeps, const char *value) {
    watch.is_on = true;
    watch.keeps = keeps;
    watch.value = value;
}

const char *last_variable_read(void) { return watch.last; }

WRAPPER char *getenv(const char *name) {
    if (watch.is_on && strcmp(name, "NORMPACK_CONFIG") != 0 && strcmp(name, "NORMPACK_ISA") != 0) {
        snprintf(watch.last, sizeof watch.last, "%s", name);
        if (!watch.keeps)
            return (char *)watch.value;
    }
    const size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

WRAPPER char *secure_getenv(const char *name) {
    return getuid() == geteuid() && getgid() == getegid() ? getenv(name) : NULL;
}

/* glibc's file for LC_NUMERIC: a magic number, the offsets of six items, and the items. */
static const struct {
    uint32_t magic, count, offsets[6];
    char point[2], separator[1], grouping[1];
    uint32_t wide_point, wide_separator;
    char charset[8];
} comma_locale = {0x20031114, 6, {32, 34, 35, 36, 40, 44}, ",", "", "", ',', 0, "UTF-8"};

bool use_decimal_comma(void) {
    const char *temporary = getenv("TMPDIR");
    char *root = text_of("%s/normpack-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    const bool has_root = mkdtemp(root);
    char *folder = text_of("%s/comma", root), *path = text_of("%s/LC_NUMERIC", folder);
    FILE *file = has_root && mkdir(folder, 0700) == 0 ? fopen(path, "wbe") : NULL;
    if (file) {
        fwrite(&comma_locale, sizeof comma_locale, 1, file);
        fclose(file);
        setlocale(LC_ALL, "C.UTF-8");
        setenv("LOCPATH", root, 1);
        setlocale(LC_NUMERIC, "comma");
    }
    remove(path);
    remove(folder);
    remove(root);
    free(path);
    free(folder);
    free(root);
    return *localeconv()->decimal_point == ',';
}
