/* The page's lit pictures, as data: URIs. */
#ifndef NORMPACK_REPORT_GALLERY_H
#define NORMPACK_REPORT_GALLERY_H

#include "sitters.h"

/* Of the leading sitters, and of the rest at half the size. They shrink until
 * they take at most `room` bytes, however many codecs there are and however noisy the map. */
json_t *gallery_json(const comparison *all, const sitter_list *list, size_t room);

#endif
