/* A map of a codec's error over the sphere. */
#ifndef NORMPACK_REPORT_GLOBE_H
#define NORMPACK_REPORT_GLOBE_H

#include <normpack/normpack.h>

#include "picture.h"

/* One hemisphere as an equal-area disc that fills the picture, with x to the right and y up. `side`
 * is the sign of z. A pixel shows the largest error found in it. */
picture draw_hemisphere(const npk_codec *codec, int side, double top_deg);

#endif
