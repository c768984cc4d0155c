#include "digest.h"

#include <string.h>

#include "sphere.h"

uint64_t with_bytes(uint64_t so_far, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        so_far = (so_far ^ ((const unsigned char *)data)[i]) * UINT64_C(0x100000001B3);
    return so_far;
}

/* Plugins carry the result, so neither the inputs nor the hash may ever change. The inputs are
 * whole numbers, which every machine rounds alike: a small grid, then random ones. */
uint64_t digest_of(const npk_codec *codec) {
    enum { COUNT = 4096, GRID = 5 * 5 * 5 };
    static normal normals[COUNT];
    static uint32_t codes[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        int at[3] = {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
        for (int c = 0; i >= GRID && c < 3; c++)
            at[c] = (int)(random_bits(&seed) >> 40) - (1 << 23);
        normals[i] = (normal){(float)at[0], (float)at[1], (float)at[2]};
    }
    memset(codes, 0, sizeof codes);
    npk_pack(codec, codes, sizeof *codes, &normals->x, 0, COUNT, NULL);
    const uint64_t packed = with_bytes(EMPTY_DIGEST, codes, sizeof codes);
    for (int i = COUNT / 2; i < COUNT; i++)
        codes[i] = (uint32_t)random_bits(&seed);
    npk_unpack(codec, &normals->x, 0, codes, sizeof *codes, COUNT);
    return with_bytes(packed, normals, sizeof normals);
}
