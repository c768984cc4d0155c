/* Writing other people's text, such as file names and descriptions, so that it stays text. */
#ifndef NORMPACK_CLI_TEXT_H
#define NORMPACK_CLI_TEXT_H

#include <stdio.h>

#include <jansson.h>

/* A copy to free, in which control characters and bytes that are not UTF-8 are spelled \xNN.
 * Line feeds and tabs stay. */
char *printable(const char *text);

void put_printable(const char *text, FILE *file);
void put_markup(const char *text, FILE *file); /* for HTML and XML, in content or in quotes */
json_t *json_text(const char *text);           /* null for NULL */

/* Prints `value` on stdout, and releases it. */
void print_json(json_t *value);

#endif
