/* Finding the three channels of an EXR that hold normals. */
#ifndef NORMPACK_FORMATS_EXR_LAYER_H
#define NORMPACK_FORMATS_EXR_LAYER_H

#include <tinyexr.h>

typedef struct {
    int part;
    int channels[3]; /* x, y and z */
    char name[520];
} exr_layer;

/* Finds the layer called `wanted`; if that is NULL, the only layer, or the only one named like
 * normals. Returns NULL, or the problem as text to free. */
char *find_layer(exr_layer *found, EXRHeader *const *parts, int part_count, const char *wanted);

#endif
