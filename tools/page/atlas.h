/* The page's maps of the sphere, as data: URIs. */
#ifndef NORMPACK_REPORT_ATLAS_H
#define NORMPACK_REPORT_ATLAS_H

#include "sitters.h"

/* Where the normals lie, and each sitter's error in each direction while `room` bytes last. */
json_t *atlas_json(const comparison *all, const sitter_list *list, size_t room);

#endif
