/* Timing a deferred renderer's lighting pass, as a compute shader. It needs a context. */
#ifndef NORMPACK_BENCH_LIGHTING_H
#define NORMPACK_BENCH_LIGHTING_H

#include <normpack/normpack.h>

enum { FRAME_WIDTH = 3840, FRAME_HEIGHT = 2160 };

/* Microseconds for one frame. All three read the codec's target and write RGBA8. */
typedef struct {
    double copy, smooth, random;
} frame_times;

/* `snippet` is the codec's GLSL, with the prefix npk_. Stops if the GPU cannot run it. */
frame_times time_lighting(const npk_codec *codec, const char *snippet);

#endif
