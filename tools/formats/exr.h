/* OpenEXR images. Without tinyexr (HAVE_TINYEXR), each of these stops and says so. */
#ifndef NORMPACK_FORMATS_EXR_H
#define NORMPACK_FORMATS_EXR_H

#include "writer.h"

normal_reader read_exr;
extern const item_writer exr_writer; /* float R, G and B */

#endif
