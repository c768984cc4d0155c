#ifndef NORMPACK_PAGE_DATA_URI_H
#define NORMPACK_PAGE_DATA_URI_H

#include <tools/render/picture.h>

/* The picture as a PNG in a data: URI. Releases it. */
json_t *data_uri(picture drawn);

#endif
