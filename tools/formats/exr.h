/* OpenEXR images. Without tinyexr (HAVE_TINYEXR), each of these stops and says so. */
#ifndef NORMPACK_FORMATS_EXR_H
#define NORMPACK_FORMATS_EXR_H

#include "normals.h"
#include "output.h"

void read_exr(const normal_source *source, const sink *to);

/* Writes float R, G and B channels from three planes in a row: all x, all y, all z. */
void write_exr(output *out, float *planes, image_size size);

#endif
