/* Text that grows. Once memory has run out it stays as it is, so one test at the end will do. */
#ifndef NORMPACK_SHADER_BUFFER_H
#define NORMPACK_SHADER_BUFFER_H

#include <stdbool.h>

#include <normpack/shader.h>

typedef struct {
    char *text; /* NULL until something is added */
    size_t length, capacity;
    bool failed;
} npks_buffer;

void npks_add_span(npks_buffer *to, const char *start, size_t length);
void npks_add(npks_buffer *to, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The shortest literal that reads back as `value`, whatever the locale. */
typedef struct {
    char text[40];
} npks_literal;
npks_literal npks_float(float value);
/* The number at the start of `text`, whatever the locale. */
float npks_read_float(const char *text);

/* Describes a failure in `error`, if there is one, and returns `status`. */
npk_status npks_fail(npk_error *error, npk_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
