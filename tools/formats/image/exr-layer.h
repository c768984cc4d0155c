/* Finding the channels of an EXR that hold normals. */
#ifndef NORMPACK_FORMATS_EXR_LAYER_H
#define NORMPACK_FORMATS_EXR_LAYER_H

#include "image.h"
#include "openexr.h"

typedef struct {
    const exr_channel *channels[TEXEL_SAMPLES]; /* NULL for one that it lacks; never red */
    char name[520];
} exr_layer;

/* Finds the layer that the source names; or else the only layer, or the only one named like
 * normals. Returns NULL, or the problem as text to free. */
char *find_layer(exr_layer *found, const exr_channel *first, size_t count,
                 const normal_source *source);

#endif
