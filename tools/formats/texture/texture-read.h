/* Reading a level of a texture, ours or another tool's, as normals. */
#ifndef NORMPACK_FORMATS_TEXTURE_READ_H
#define NORMPACK_FORMATS_TEXTURE_READ_H

#include "container.h"

/* Stops if the file is bad. */
texture_header load_texture_header(const texture_container *container, const char *path);

/* `codec` is NULL for plain x and y. */
void read_texture(const texture_container *container, const normal_source *source,
                  const npk_codec *codec, const sink *to);

/* Where its components are; CHANNELS_RGB if it has no pair of them. */
channels channels_of_texture(const texture_container *container, const char *path);

#endif
