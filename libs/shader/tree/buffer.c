#include "buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <core/os/numbers.h>

/* Room for `length` more bytes and a NUL, or NULL. */
static char *extend(npks_buffer *buffer, size_t length) {
    if (!buffer->failed && buffer->length + length >= buffer->capacity) {
        const size_t capacity = 2 * (buffer->length + length) + 4096;
        char *text = realloc(buffer->text, capacity);
        if (text)
            *buffer = (npks_buffer){text, buffer->length, capacity, false};
        else
            buffer->failed = true;
    }
    if (buffer->failed)
        return NULL;
    buffer->length += length;
    return buffer->text + buffer->length - length;
}

void npks_add_span(npks_buffer *to, const char *start, size_t length) {
    char *room = extend(to, length);
    if (room)
        ((char *)memcpy(room, start, length))[length] = '\0';
}

void npks_add(npks_buffer *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = extend(to, length);
    va_start(arguments, format);
    if (room)
        vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}

npks_literal npks_float(float value) {
    npks_literal literal;
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(literal.text, sizeof literal.text, "%.*g", digits, (double)value);
        npki_use_point(literal.text);
        if (npks_read_float(literal.text) == value)
            break;
    }
    if (!strpbrk(literal.text, ".e"))
        memcpy(literal.text + strlen(literal.text), ".0", 3);
    return literal;
}

float npks_read_float(const char *text) { return (float)npki_read_number(&text, true); }

npk_status npks_fail(npk_error *error, npk_status status, const char *format, ...) {
    if (!error)
        return status;
    *error = (npk_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}
