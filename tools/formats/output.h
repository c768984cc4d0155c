/* An output file that appears whole or not at all. Until it is committed, an existing file of that
 * name is untouched, and any exit or fatal signal removes what was written. */
#ifndef NORMPACK_FORMATS_OUTPUT_H
#define NORMPACK_FORMATS_OUTPUT_H

#include <stdio.h>

typedef struct output output;

/* "-" is the standard output. It, devices and pipes are written directly. All of these stop on
 * failure. */
output *open_output(const char *path);
void write_output(output *out, const void *bytes, size_t size);
/* For fprintf and the like; commit_output notices their errors. */
FILE *output_stream(output *out);

/* Each frees `out`. */
void commit_output(output *out);
void discard_output(output *out);

#endif
