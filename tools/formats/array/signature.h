/* Any bytes pass for raw floats or codes, so a file of another format must be known by its start.
 */
#ifndef NORMPACK_FORMATS_SIGNATURE_H
#define NORMPACK_FORMATS_SIGNATURE_H

#include <stddef.h>

/* Such as "a PNG image", by a signature too long for raw data to have by chance; else NULL. */
const char *certain_format(const char *start, size_t size);
/* The same, but shorter signatures and lines of text count too. `path` is the file's name. */
const char *likely_format(const char *start, size_t size, const char *path);

#endif
