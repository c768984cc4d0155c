/* Normal maps: from the texels of an image in any format to normals, and back. */
#ifndef NORMPACK_FORMATS_MAP_H
#define NORMPACK_FORMATS_MAP_H

#include <tools/formats/io/writer.h>

#include "image.h"

/* Sends the normals of the texels that it is given. */
image_sink open_map(const normal_source *source, const sink *to);
/* Stops if they were evidently read the wrong way. */
void close_map(const image_sink *map);

extern const item_writer png_map_writer, exr_writer;

#endif
