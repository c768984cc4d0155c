/* A comparison as one HTML page that needs nothing else. */
#ifndef NORMPACK_PAGE_PAGE_H
#define NORMPACK_PAGE_PAGE_H

#include <tools/advice/comparison.h>

/* It measures many more of the forms. */
void write_page(comparison *all, FILE *file);

#endif
