/* Finding where the blocks of a deflate stream (RFC 1951) lie, without inflating them. */
#ifndef NORMPACK_FORMATS_DEFLATE_BLOCKS_H
#define NORMPACK_FORMATS_DEFLATE_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

enum { DEFLATE_OVERREAD = 8 };

typedef struct {
    size_t start, end; /* in bits */
} bit_span;

/* Only for a stream that we compressed ourselves: nothing is checked. It reads up to
 * DEFLATE_OVERREAD bytes past the end. */
bit_span last_deflate_block(const uint8_t *bytes);

#endif
