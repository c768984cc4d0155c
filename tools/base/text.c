#include "text.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

char *printable(const char *text) {
    const locale_t previous = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
    char *copy = allocate(4 * strlen(text) + 1, 1), *end = copy;
    for (size_t length; *text; text += length) {
        wchar_t letter;
        length = mbrtowc(&letter, text, 4, &(mbstate_t){0});
        if (length <= 4 && letter <= 0x10FFFF && (letter | 1) != 0xFFFF &&
            (!iswcntrl((wint_t)letter) || letter == '\n' || letter == '\t')) {
            end = put_bytes(end, text, length);
        } else {
            end += snprintf(end, 5, "\\x%02X", (unsigned char)*text);
            length = 1;
        }
    }
    freelocale(uselocale(previous));
    return copy;
}

void put_printable(const char *text, FILE *file) {
    char *clean = printable(text);
    fputs(clean, file);
    free(clean);
}

void put_markup(const char *text, FILE *file) {
    char *clean = printable(text);
    for (const char *at = clean; *at; at++)
        fprintf(file, strchr("<>&\"'\n\t", *at) ? "&#%d;" : "%c", *at);
    free(clean);
}

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *value = json_string(text); /* JSON has escapes of its own for control characters */
    if (!value) {
        char *clean = printable(text);
        value = json_string(clean);
        free(clean);
    }
    return value;
}

void print_json(json_t *value) {
    if (!value)
        stop("out of memory");
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(value);
}

typedef struct {
    char text[8192];
} message;

static message message_about(const char *path, const char *problem) {
    message result;
    snprintf(result.text, sizeof result.text, "%.4000s: %.4000s",
             strcmp(path, "-") == 0 ? "standard input" : path, problem);
    char *clean = printable(result.text);
    snprintf(result.text, sizeof result.text, "%s", clean);
    free(clean);
    return result;
}

static message formatted_about(const char *path, const char *format, va_list arguments) {
    message problem;
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    return message_about(path, problem.text);
}

void refuse(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const message said = formatted_about(path, format, arguments);
    va_end(arguments);
    stop("%s", said.text);
}

void warn_about(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const message said = formatted_about(path, format, arguments);
    va_end(arguments);
    warning("%s", said.text);
}

static message take_problem(const char *path, char *problem) {
    const message said = message_about(path, problem);
    free(problem);
    return said;
}

void refuse_for(const char *path, char *problem) {
    if (problem)
        stop("%s", take_problem(path, problem).text);
}

void reject_for(const char *path, char *problem) {
    if (problem)
        reject(take_problem(path, problem).text);
}
