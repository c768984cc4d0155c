/* Maps of the sphere. Each is one hemisphere as an equal-area disc that fills the picture, laid out
 * as `view` sees it. `side` is +1 for the near one, and -1 for the far one, which is seen through.
 */
#ifndef NORMPACK_RENDER_GLOBE_H
#define NORMPACK_RENDER_GLOBE_H

#include <normpack/normpack.h>
#include <tools/measure/dataset.h>

#include "picture.h"

/* A pixel shows the largest error found in it. */
picture draw_hemisphere(const npk_codec *codec, const frame *view, int side, double top_deg);

/* Each stop is four times as dense as the one before, and the second is that of an even spread. */
enum { DENSITY_STOPS = 6 };
extern const pixel density_stops[DENSITY_STOPS];

/* Where the normals lie. `share` is the part of them on this side; one on the rim counts half. */
picture draw_density(double *share, const dataset *data, const frame *view, int side);

#endif
