/* Finding the channels of an EXR that hold normals. */
#ifndef NORMPACK_FORMATS_EXR_LAYER_H
#define NORMPACK_FORMATS_EXR_LAYER_H

#include <tinyexr.h>

#include <tools/formats/io/input.h>

typedef struct {
    int part;
    int channels[4]; /* red, green, blue and alpha; -1 for one that it lacks */
    char name[520];
} exr_layer;

/* Finds the layer that the source names; or else the only layer, or the only one named like
 * normals. Returns NULL, or the problem as text to free. */
char *find_layer(exr_layer *found, EXRHeader *const *parts, int part_count,
                 const normal_source *source);

#endif
