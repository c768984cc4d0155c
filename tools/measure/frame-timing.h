/* Timing the batch calls of tangent frames. */
#ifndef NORMPACK_MEASURE_FRAME_TIMING_H
#define NORMPACK_MEASURE_FRAME_TIMING_H

#include <tools/base/tangents.h>

#include "timing.h"

/* As time_codecs, with a random tangent for each normal, in a tightly packed stream of its own. */
void time_frame_codes(speed *speeds, npk_frame *const *formats, size_t format_count,
                      const normal *normals, size_t count, double seconds);

#endif
