/* The C text of oct, one normal a call. The calls go through pointers, so that the compiler can no
 * more inline or vectorize them than it can a library's. */
#include <printed/oct16.h>
#include <printed/oct32.h>

#include "peers.h"

static uint32_t (*volatile const packers[])(const float *) = {oct16_pack, oct32_pack};
static void (*volatile const unpackers[])(uint32_t, float *) = {oct16_unpack, oct32_unpack};

void header_pack(const void *context) {
    const batch b = *(const batch *)context;
    uint32_t (*const pack)(const float *) = packers[b.code_stride == 4];
    for (size_t i = 0; i < b.count; i++) {
        const uint32_t code = pack(b.normals + 3 * i);
        if (b.code_stride == 4)
            ((uint32_t *)b.codes)[i] = code;
        else
            ((uint16_t *)b.codes)[i] = (uint16_t)code;
    }
}

void header_unpack(const void *context) {
    const batch b = *(const batch *)context;
    void (*const unpack)(uint32_t, float *) = unpackers[b.code_stride == 4];
    for (size_t i = 0; i < b.count; i++)
        unpack(b.code_stride == 4 ? ((uint32_t *)b.codes)[i] : ((uint16_t *)b.codes)[i],
               b.normals + 3 * i);
}
