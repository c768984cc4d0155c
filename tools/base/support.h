/* What any program needs, for the tools and the tests. Neither is a library: they may exit. */
#ifndef NORMPACK_BASE_SUPPORT_H
#define NORMPACK_BASE_SUPPORT_H

#include <stdbool.h>
#include <stdio.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2 };

/* One line on stderr after the program's name. `stop` then exits with EXIT_BAD_INPUT. */
_Noreturn void stop(const char *format, ...) PRINTF_LIKE(1);
/* For items that are bad or left out. An ordinary file gets none, since any fails --strict. */
void warning(const char *format, ...) PRINTF_LIKE(1);
/* For what a user should know of a result that is right. */
void inform(const char *format, ...) PRINTF_LIKE(1);

/* From this call on, the texts of warnings are kept, those of child processes too. */
void keep_warnings(bool is_strict);
/* For free_texts; NULL if there are none. Those after the first 64 KiB are left out. */
char **warnings_given(void);
bool has_failed_strict(void);
/* For values that a check rejects: as `stop`, but --strict makes it EXIT_CHECK_FAILED. */
_Noreturn void reject(const char *message);

/* These stop when memory runs out. `allocate` zeroes. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* Makes room for one more in an array of `count` that only this has ever grown. */
void *grow(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *text_of(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull, malloc));

/* What GNU's basename, strchrnul and mempcpy do, which macOS lacks. */
const char *file_name(const char *path);
char *find_or_end(const char *text, char sought);
void *put_bytes(void *to, const void *from, size_t size);

/* A stream whose text is at *text, to free, once it is closed. */
FILE *open_text(char **text);

/* A list of allocated strings, ended by NULL, or NULL itself while empty. It owns `text`. */
void append_text(char ***list, char *text);
void free_texts(char **list);

/* A line on stderr that replaces the last one, on a terminal only. Clear it before printing.
 * A `total` of 0 is unknown. */
void show_progress(size_t done, size_t total, const char *what);
void clear_progress(void);

/* Seconds on a clock that never goes back. */
double seconds_now(void);

#endif
