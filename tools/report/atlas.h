/* The page's maps of the sphere, as data: URIs. */
#ifndef NORMPACK_REPORT_ATLAS_H
#define NORMPACK_REPORT_ATLAS_H

#include "comparison.h"

/* Where the normals lie, and each contender's error in each direction while `room` bytes last. */
json_t *atlas_json(const comparison *all, size_t room);

#endif
