/* A comparison as one HTML page that needs nothing else. */
#ifndef NORMPACK_PAGE_PAGE_H
#define NORMPACK_PAGE_PAGE_H

#include <tools/advice/comparison.h>

void write_page(const comparison *all, FILE *file);

#endif
