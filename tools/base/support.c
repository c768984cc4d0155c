#include "support.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static bool progress_is_shown;

void show_progress(size_t done, size_t total, const char *what) {
    if (!isatty(STDERR_FILENO))
        return;
    if (total)
        fprintf(stderr, "\r\033[K[%zu/%zu] %.60s", done, total, what);
    else
        fprintf(stderr, "\r\033[K[%zu] %.60s", done, what);
    progress_is_shown = true;
}

void clear_progress(void) {
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}

static void say(const char *kind, const char *format, va_list arguments) {
    clear_progress();
    fprintf(stderr, "normpack: %s", kind);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void stop(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
    exit(EXIT_BAD_INPUT);
}

enum { LOG_SIZE = 1 << 16 };

static char *warning_log; /* each text ends in a NUL, and an empty one ends them all */
static bool strict;

void keep_warnings(bool is_strict) {
    warning_log = mmap(NULL, LOG_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (warning_log == MAP_FAILED)
        stop("out of memory");
    strict = is_strict;
}

char **warnings_given(void) {
    char **texts = NULL;
    for (const char *at = warning_log; at && *at; at += strlen(at) + 1)
        append_text(&texts, text_of("%s", at));
    return texts;
}

bool has_failed_strict(void) { return strict && *warning_log; }

void warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("warning: ", format, arguments);
    va_end(arguments);

    size_t used = 0;
    while (warning_log && warning_log[used])
        used += strlen(warning_log + used) + 1;
    va_start(arguments, format);
    if (warning_log && used + 1 < LOG_SIZE)
        vsnprintf(warning_log + used, LOG_SIZE - 1 - used, format, arguments);
    va_end(arguments);
}

void inform(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

void reject(const char *message) {
    inform("%s", message);
    exit(strict ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT);
}

static void *present(void *memory) {
    if (!memory)
        stop("out of memory");
    return memory;
}

void *allocate(size_t count, size_t size) { return present(calloc(count ? count : 1, size)); }

void *resize(void *memory, size_t count, size_t size) {
    size_t bytes;
    const bool overflows = __builtin_mul_overflow(count ? count : 1, size, &bytes);
    return present(overflows ? NULL : realloc(memory, bytes));
}

void *grow(void *memory, size_t count, size_t size) {
    return memory && count & (count - 1) ? memory : resize(memory, 2 * count, size);
}

char *text_of(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return present(length < 0 ? NULL : text);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *find_or_end(const char *text, char sought) {
    return (char *)text + strcspn(text, (char[]){sought, '\0'});
}

void *put_bytes(void *to, const void *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}

FILE *open_text(char **text) {
    static size_t size;
    return present(open_memstream(text, &size));
}

void append_text(char ***list, char *text) {
    size_t count = 0;
    while (*list && (*list)[count])
        count++;
    *list = resize(*list, count + 2, sizeof **list);
    (*list)[count] = text;
    (*list)[count + 1] = NULL;
}

void free_texts(char **list) {
    for (char **text = list; text && *text; text++)
        free(*text);
    free(list);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
