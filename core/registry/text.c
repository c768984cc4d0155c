#include "text.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <core/os/numbers.h>
#include <core/os/os.h>

enum { LONGEST_PLACE = 350 };

/* A message quotes what the user wrote, yet must stay one harmless line. */
static void mask_controls(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7F')
            *text = '?';
}

static void append(char *buffer, size_t size, const char *format, va_list arguments) {
    const size_t used = strlen(buffer);
    if ((size_t)vsnprintf(buffer + used, size - used, format, arguments) >= size - used)
        memcpy(buffer + size - sizeof "...", "...", sizeof "...");
}

void npki_append(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(buffer, size, format, arguments);
    va_end(arguments);
}

npk_status npki_fail(npk_error *error, npk_status status, const char *format, ...) {
    if (!error)
        return status;
    *error = (npk_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    append(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    mask_controls(error->message);
    return status;
}

npk_status npki_no_path(npk_error *error, npk_status status, const char *path) {
    if (errno == ENOMEM)
        return npki_out_of_memory(error);
    if (errno == EILSEQ)
        return npki_fail(error, status, "the path %s is not UTF-8", path);
    return npki_fail(error, status, "cannot find %s from the current directory: %s", path,
                     strerror(errno));
}

void npki_locate(npk_error *error, unsigned line, const char *format, ...) {
    if (!error)
        return;
    char place[sizeof(npki_room) + 100] = "";
    va_list arguments;
    va_start(arguments, format);
    append(place, sizeof place, format, arguments);
    va_end(arguments);
    /* A deep path loses its start, so that the reason still fits. */
    const size_t length = strlen(place), cut = length > LONGEST_PLACE ? length - LONGEST_PLACE : 0;
    const npk_error inner = *error;
    npki_fail(error, inner.status, "%s%s: %s", cut ? "..." : "", place + cut, inner.message);
    error->line = line ? line : inner.line;
}

void npki_list(char *buffer, size_t size, const char *item) {
    npki_append(buffer, size, "%s%s", *buffer ? ", " : "", item);
}

/* The bytes in the blank at `text`, if one is there. Text from web pages has no-break spaces. */
static size_t blank_at(const char *text) {
    if (strncmp(text, "\xC2\xA0", 2) == 0)
        return 2;
    return *text && strchr(" \t\r\n\v\f", *text);
}

char *npki_split(char **rest, char separator) {
    char *start = *rest;
    if ((*rest = strchr(start, separator)) != NULL)
        *(*rest)++ = '\0';
    return start;
}

char *npki_trim(char *text) {
    while (blank_at(text))
        text += blank_at(text);
    char *end = text;
    for (char *at = text; *at;)
        if (blank_at(at))
            at += blank_at(at);
        else
            end = ++at;
    *end = '\0';
    return text;
}

bool npki_is_name(const char *text) {
    if (!text)
        return false;
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return length >= 1 && length <= NPK_NAME_MAX && !text[length];
}

static int lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; }

/* strcasecmp follows the locale, and Turkish has two letters i. */
bool npki_same_name(const char *a, const char *b) {
    for (; lower(*a) == lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

bool npki_parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (npki_same_name(text, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

bool npki_parse_number(const char *text, double *value) {
    text += strspn(text, " \t");
    *value = npki_read_number(&text, false) + 0.0; /* -0 and 0 are one value */
    return !*text && isfinite(*value);
}

void npki_append_number(char *buffer, size_t size, double value) {
    char text[48];
    double read = NAN;
    for (int digits = 15; digits <= 17 && read != value; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (isfinite(value))
            npki_use_point(text);
        npki_parse_number(text, &read);
    }
    npki_append(buffer, size, "%s", text);
}
