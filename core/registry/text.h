/* Messages, names and numbers, none of which depend on the host's locale. */
#ifndef NORMPACK_REGISTRY_TEXT_H
#define NORMPACK_REGISTRY_TEXT_H

#include <stdbool.h>

#include <normpack/normpack.h>

#define NPKI_NAME_RULE "1 to 48 ASCII letters, digits, '_' and '-'"

/* Describes a failure in `error`, if there is one, and returns `status`. */
npk_status npki_fail(npk_error *error, npk_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline npk_status npki_out_of_memory(npk_error *error) {
    npki_fail(error, NPK_ERROR_MEMORY, "out of memory");
    return NPK_ERROR_MEMORY;
}

/* The failure of npki_absolute_path. */
npk_status npki_no_path(npk_error *error, npk_status status, const char *path);

/* Puts a place in front of the message. A `line` of 0 keeps the error's own. */
void npki_locate(npk_error *error, unsigned line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds to a string, which ends in "..." if that does not fit. */
void npki_append(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds an item to a comma-separated list. */
void npki_list(char *buffer, size_t size, const char *item);

/* Cuts off and returns the start of *rest, up to `separator`. *rest is NULL after the last. */
char *npki_split(char **rest, char separator);

char *npki_trim(char *text);
bool npki_is_name(const char *text);
bool npki_same_name(const char *a, const char *b);
bool npki_parse_bool(const char *text, bool *value);
bool npki_parse_number(const char *text, double *value);

/* Adds the shortest text that reads back as `value`. */
void npki_append_number(char *buffer, size_t size, double value);

#endif
