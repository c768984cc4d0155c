/* What the tests of files share. */
#ifndef NORMPACK_TESTS_FILES_EXPECT_H
#define NORMPACK_TESTS_FILES_EXPECT_H

#include <stdio.h>
#include <string.h>

#include <configured.h>
#include <tests/harness.h>

#define FINE_CODEC "oct:bits=32"

/* These are freed after the test. */
normal *some_normals(size_t count, zone within);
normal *read_floats(const char *path, size_t count);
char *codes_as_text(const char *spec, const normal *normals, size_t count);

void append_bytes(const char *path, const void *bytes, size_t size);
/* With " for each ', which C's strings take more kindly. */
char *json_of(const char *text);
void write_json(const char *path, const char *text);
void write_glb(const char *path, const char *json, const void *bytes, size_t size);

void assert_holds(const char *path, const void *bytes, size_t size);
void assert_holds_codes(const char *path, const char *spec, const normal *normals, size_t count);
/* `input`, a file and any options, packs as these normals do. Returns what went to stderr. */
char *assert_reads_as(const char *input, const normal *normals, size_t count);
/* The same within some degrees. */
char *assert_reads_near(const char *input, const normal *normals, size_t count, double degrees);
/* normpack exits 2 with `message`, and changes no file in the directory. Returns its stderr. */
char *assert_refused(const char *arguments, const char *message);
void assert_unreadable(const char *input, const char *message);
/* Nor can it be read when cut at any of `cuts` points, or one byte short. */
void assert_cuts_refused(const char *path, size_t cuts);

double largest_angle(const normal *a, const normal *b, size_t count);

#endif
