/* The page's maps of the sphere, as data: URIs. */
#ifndef NORMPACK_PAGE_ATLAS_H
#define NORMPACK_PAGE_ATLAS_H

#include "drawn-forms.h"

/* Where the normals lie, and each form's error in each direction while `room` bytes last. */
json_t *atlas_json(const comparison *all, const drawn_list *list, size_t room);

#endif
