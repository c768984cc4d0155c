/* An output file that appears whole or not at all. Until it is committed, an existing file of that
 * name is untouched, and any exit or fatal signal removes what was written. */
#ifndef NORMPACK_FORMATS_OUTPUT_H
#define NORMPACK_FORMATS_OUTPUT_H

#include "input.h"

typedef struct output output;

/* "-" is the standard output. It and other descriptors are written as they were opened, so they may
 * append. A pipe or a device gets the bytes as they come, in blocks. `role` is as for
 * declare_output. All of these stop on failure. */
output *open_output(const char *path, const char *role);
/* For a report, an index or a picture, whose name may be a slip for a file that matters. It
 * replaces only an empty file, or one whose start matches the shell pattern, such as
 * "<?xml*<testsuite*". */
output *open_output_of_kind(const char *path, const char *role, const char *pattern);
/* Of the file that committing would replace; empty if there is none. */
file_start start_of_replaced(const output *out);

/* Makes the folder unless it exists, and removes it again unless an output is committed to it.
 * `path` must outlive the command. */
void make_output_folder(const char *path);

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
