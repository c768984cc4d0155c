/* Running a snippet's functions on the GPU, and holding them to the codec's C code. */
#ifndef NORMPACK_CHECK_GPU_TRIAL_H
#define NORMPACK_CHECK_GPU_TRIAL_H

#include <tools/check/conformance.h>

/* What goes ahead of a snippet. For ES it sets the worst defaults that a host might have. */
#define DESKTOP_PREAMBLE "#version 330\n"
#define ES_PREAMBLE "#version 300 es\nprecision mediump float;\nprecision mediump int;\n"

typedef struct {
    const npk_codec *codec;
    const suite_settings *settings;
    const char *preamble;
    const char *snippet; /* GLSL, with the prefix npk_ */

    /* Over all the trials so far. */
    double largest_difference_deg;
    size_t codes_written, codes_unlike_c;
} trial;

/* These need a context. The last two draw to and sample the codec's real render target. */
verdict try_unpack(trial *run);
verdict try_pack(trial *run);
verdict try_from_target(trial *run);
verdict try_to_target(trial *run);

#endif
