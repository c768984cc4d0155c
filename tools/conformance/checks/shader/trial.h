/* Running a snippet's functions on the GPU, and holding them to the codec's C code. */
#ifndef NORMPACK_CHECK_TRIAL_H
#define NORMPACK_CHECK_TRIAL_H

#include "agreement.h"

/* What goes ahead of a snippet. For ES it sets the worst defaults that a host might have. */
#define DESKTOP_PREAMBLE "#version 330\n"
#define ES_PREAMBLE "#version 300 es\nprecision mediump float;\nprecision mediump int;\n"

typedef struct {
    const npk_codec *codec;
    const suite_settings *settings;
    const char *preamble;
    const char *snippet;   /* GLSL, with the prefix npk_ */
    uint32_t tangent_bits; /* that it was printed with */
    agreement total;       /* over all the trials so far */
} trial;

/* These need a context. The last two draw to and sample the codec's real render target. */
verdict try_unpack(trial *run);
verdict try_pack(trial *run);
verdict try_from_target(trial *run);
verdict try_to_target(trial *run);

/* The same for frames. The second unpacks one for every code of the codec. */
verdict try_frames(trial *run);
verdict try_every_basis(trial *run);

#endif
