/* An output file that appears whole or not at all. Until it is committed, an existing file of that
 * name is untouched, and any exit or fatal signal removes what was written. */
#ifndef NORMPACK_FORMATS_OUTPUT_H
#define NORMPACK_FORMATS_OUTPUT_H

#include <stdio.h>

typedef struct output output;

/* "-" is the standard output. It, devices and pipes are written directly. `role` is as for
 * declare_output. All of these stop on failure. */
output *open_output(const char *path, const char *role);
void write_output(output *out, const void *bytes, size_t size);
/* For fprintf and the like; commit_output notices their errors. */
FILE *output_stream(output *out);

/* Meets any failure to write now, so that of two outputs neither is committed alone. */
void flush_output(output *out);
/* Writes over the first bytes. Stops if the output is a pipe. */
void rewrite_start(output *out, const void *bytes, size_t size);

/* Each frees `out`. */
void commit_output(output *out);
void discard_output(output *out);

#endif
