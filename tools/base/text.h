/* Writing other people's text, such as file names and descriptions, so that it stays text. */
#ifndef NORMPACK_BASE_TEXT_H
#define NORMPACK_BASE_TEXT_H

#include <stdio.h>

#include <jansson.h>

#include "support.h"

/* A copy to free, in which control characters and bytes that are not UTF-8 are spelled \xNN.
 * Line feeds and tabs stay. */
char *printable(const char *text);

void put_printable(const char *text, FILE *file);
void put_markup(const char *text, FILE *file); /* for HTML and XML, in content or in quotes */
json_t *json_text(const char *text);           /* null for NULL */

/* Prints `value` on stdout, and releases it. */
void print_json(json_t *value);

/* As stop and warning, after the file's name. What they quote from it stays text. */
_Noreturn void refuse(const char *path, const char *format, ...) PRINTF_LIKE(2);
void warn_about(const char *path, const char *format, ...) PRINTF_LIKE(2);
/* Each refuses, or rejects, if there is a problem, which it frees. */
void refuse_for(const char *path, char *problem);
void reject_for(const char *path, char *problem);

#endif
