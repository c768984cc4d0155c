/* The page's lit pictures, as data: URIs. */
#ifndef NORMPACK_REPORT_GALLERY_H
#define NORMPACK_REPORT_GALLERY_H

#include "comparison.h"

/* Of each contender and the first of `answers`, and of the rest at half the size. They shrink until
 * they take at most `room` bytes, however many codecs there are and however noisy the map. */
json_t *gallery_json(const comparison *all, const json_t *answers, size_t room);

#endif
