#include "text.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

npk_status npki_fail(npk_error *error, npk_status status, const char *format, ...) {
    if (!error)
        return status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    error->line = 0;
    return status;
}

void npki_locate(npk_error *error, unsigned line, const char *format, ...) {
    if (!error)
        return;
    const npk_error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    npki_append(error->message, sizeof error->message, ": %s", inner.message);
    if (line)
        error->line = line;
}

void npki_append(char *buffer, size_t size, const char *format, ...) {
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

void npki_list(char *buffer, size_t size, const char *item) {
    npki_append(buffer, size, "%s%s", *buffer ? ", " : "", item);
}

char *npki_trim(char *text) {
    static const char blanks[] = " \t\r\n\v\f";
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        text[--length] = '\0';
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

/* The C locale is built in, so asking for it allocates nothing and cannot fail. */
static locale_t enter_c_locale(void) { return uselocale(newlocale(LC_ALL_MASK, "C", NULL)); }
static void leave_c_locale(locale_t hosts) { freelocale(uselocale(hosts)); }

bool npki_parse_number(const char *text, double *value) {
    char *end;
    locale_t hosts = enter_c_locale();
    *value = strtod(text, &end) + 0.0; /* -0 and 0 are one value */
    leave_c_locale(hosts);
    return end != text && !*end && isfinite(*value);
}

void npki_append_number(char *buffer, size_t size, double value) {
    char text[32];
    locale_t hosts = enter_c_locale();
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    leave_c_locale(hosts);
    npki_append(buffer, size, "%s", text);
}
