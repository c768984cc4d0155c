/* The page's lit pictures, as data: URIs. */
#ifndef NORMPACK_PAGE_GALLERY_H
#define NORMPACK_PAGE_GALLERY_H

#include "drawn-forms.h"

/* Of the leading forms, and of the rest at half the size. They shrink until
 * they take at most `room` bytes, however many codecs there are and however noisy the map. */
json_t *gallery_json(const comparison *all, const drawn_list *list, size_t room);

#endif
