/* What every test program shares. Each is one NAME-test.c that defines add_tests. A test runs in
 * its own process and empty directory, with `normpack` on PATH, $NORMPACK_CONFIG naming the built
 * INI, and $SOURCE and $BUILD naming the two trees. */
#ifndef NORMPACK_TESTS_HARNESS_H
#define NORMPACK_TESTS_HARNESS_H

#include <check.h>
#include <stdbool.h>

#include <tools/base/accuracy.h>
#include <tools/base/support.h>

void add_tests(TCase *tests);

/* For add_tests, when it leaves tests out. With $NORMPACK_NO_SKIPS set, that fails the program. */
void note_skip(const char *reason);
bool has_program(const char *name); /* notes a skip if not */

extern const char source_dir[], build_dir[];

/* These fail the test rather than return an error. What they return is freed after the test. */
const npk_codec *open_spec(const char *format, ...) PRINTF_LIKE(1);
const npk_codec *open_spec_on(uint32_t isa, const char *format, ...) PRINTF_LIKE(2);
void *scratch(size_t count, size_t size); /* zeroed */
char *scratch_text(const char *format, ...) PRINTF_LIKE(1);
char *read_file(const char *path, size_t *size); /* with a NUL added; `size` may be NULL */
void write_file(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

typedef struct {
    int status;
    char *out, *err;
} shell_result;

shell_result shell(const char *format, ...) PRINTF_LIKE(1);
/* Asserts exit status 0, and returns stdout. */
char *shell_ok(const char *format, ...) PRINTF_LIKE(1);

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
void assert_contains_at(const char *text, const char *part, const char *file, int line);

#endif
