/* PNG's filters, which replace each byte of a row by its difference from a prediction. */
#ifndef NORMPACK_FORMATS_PNG_FILTER_H
#define NORMPACK_FORMATS_PNG_FILTER_H

#include <stddef.h>
#include <stdint.h>

typedef enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH } png_filter;

/* Rows lie this far apart, with zeros between, before the first and after the last. Filtering may
 * also write this far past its result. */
enum { ROW_GAP = 32 };

/* The row before the first must be there too; at the top of an image it is zero. */
typedef struct {
    const uint8_t *first;
    size_t count, row_size, texel_size;
} png_rows;

/* Writes each row after its filter's number, and returns the size of them all. */
size_t filter_rows(uint8_t *into, png_rows rows, png_filter filter);

#endif
