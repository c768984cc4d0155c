/* A module that speed.mjs times: `oct` on 4,096 cached normals. */
#include "expect.h"

enum { COUNT = 4096 };
static float normals[COUNT][3];
static uint16_t codes[COUNT];
static npk_codec *codec;

__attribute__((export_name("prepare"))) int prepare(void) {
    for (size_t i = 0; i < COUNT; i++)
        codes[i] = (uint16_t)(i * 40503);
    codec = codec_of(registry_on(0, NULL), "oct");
    return COUNT;
}

__attribute__((export_name("unpack"))) void unpack(void) {
    npk_unpack(codec, *normals, 0, codes, 0, COUNT);
}

__attribute__((export_name("pack"))) void pack(void) {
    npk_pack(codec, codes, 0, *normals, 0, COUNT, NULL);
}
