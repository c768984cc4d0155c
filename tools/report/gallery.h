/* The page's pictures, as data: URIs. */
#ifndef NORMPACK_REPORT_GALLERY_H
#define NORMPACK_REPORT_GALLERY_H

#include "comparison.h"

/* Adds them to the report and to each of its codecs. The lit ones shrink until the page is small
 * enough to mail, however many codecs there are and however noisy the map. */
void add_pictures(json_t *report, const comparison *all);

#endif
