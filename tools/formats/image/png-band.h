/* A band of a PNG's rows, filtered and deflated by itself, so that several threads can each take
 * one. The results, one after another, are the image's deflate stream. */
#ifndef NORMPACK_FORMATS_PNG_BAND_H
#define NORMPACK_FORMATS_PNG_BAND_H

#include <stdbool.h>

#include "png-filter.h"

typedef struct band_compressor band_compressor;

/* For bands of at most this many bytes once filtered. */
band_compressor *new_band_compressor(size_t most_bytes);
void free_band_compressor(band_compressor *compressor);

typedef struct {
    const uint8_t *bytes; /* the compressor's, until its next band */
    size_t size;
    uint32_t adler; /* of the filtered rows */
} deflated_band;

/* Never stops the command, so any thread may call it. The result depends on the rows alone. */
deflated_band deflate_band(band_compressor *compressor, png_rows rows, bool is_last);

#endif
