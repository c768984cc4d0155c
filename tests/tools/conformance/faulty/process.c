/* A codec that harms its process. $NORMPACK_MISCHIEF says how and when, as in "crash at open". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sound.h"

static void reach(const char *stage) {
    const char *plan = getenv("NORMPACK_MISCHIEF");
    if (!plan || !strstr(plan, stage))
        return;
    if (strstr(plan, "crash"))
        abort();
    if (strstr(plan, "exit"))
        exit(0);
    if (strstr(plan, "chatter"))
        printf("hello from %s\n", stage);
    while (strstr(plan, "hang"))
        pause();
}

__attribute__((constructor)) static void on_load(void) { reach("load"); }

SPOILED(encoding, encode, ENCODE_PARAMETERS, x, y, z, u, v, w)
static void encoding_spoil(ENCODE_PARAMETERS) { reach("encode"); }

SPOILED(decoding, decode, DECODE_PARAMETERS, u, v, w, x, y, z)
static void decoding_spoil(DECODE_PARAMETERS) { reach("decode"); }

static void on_close(SPARE void *state) { reach("close"); }

FAULTY_SCHEME(mischief, PLAIN_FORM, .close = on_close) {
    static const npk_encoder encoder = {sizeof encoder, encoding_block};
    static const npk_decoder decoder = {sizeof decoder, decoding_block};
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    reach("open");
    return NULL;
}

NPK_PLUGIN(process, &mischief);
