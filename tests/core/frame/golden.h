/* Holds a build to the frame format's golden vectors. It needs only the library, digest.c and
 * sphere.c, so it runs on any platform. Neither the inputs nor the hash may ever change. */
#ifndef NORMPACK_TESTS_FRAMES_GOLDEN_H
#define NORMPACK_TESTS_FRAMES_GOLDEN_H

#include <stdio.h>
#include <string.h>

#include <normpack/frame.h>
#include <tools/base/digest.h>
#include <tools/base/sphere.h>

/* A frame is seven floats. */
typedef struct {
    const char *spec;
    uint32_t tangent_bits;
    float given[7];
    uint32_t code;
    float decoded[7];
} golden_frame;

typedef struct {
    const char *spec;
    uint32_t tangent_bits;
    uint64_t digest;
} golden_frame_digest;

#include "golden.inc"

/* The inputs are whole numbers, which every machine reads alike: first from -1 to 1, which makes
 * axes and invalid frames, then random ones. Half of the codes unpacked are random too. */
static inline uint64_t golden_frame_digest_of(const npk_frame *format) {
    enum { COUNT = 8192, STRIDE = 7 * sizeof(float) };
    static float frames[COUNT][7];
    static uint32_t codes[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        for (int c = 0, digits = i; c < 7; c++, digits /= 3)
            frames[i][c] =
                (float)(i < 2187 ? digits % 3 - 1 : (int)(random_bits(&seed) >> 40) - (1 << 23));
        codes[i] = 0;
    }
    npk_frame_pack(format, codes, 4, frames[0], STRIDE, frames[0] + 3, STRIDE, COUNT, NULL);
    const uint64_t packed = with_bytes(1, codes, sizeof codes);
    for (int i = COUNT / 2; i < COUNT; i++)
        codes[i] = (uint32_t)random_bits(&seed);
    npk_frame_unpack(format, frames[0], STRIDE, frames[0] + 3, STRIDE, codes, 4, COUNT);
    return with_bytes(packed, frames, sizeof frames);
}

static inline int golden_frame_holds(const npk_frame *format, const golden_frame *row) {
    uint32_t code = 0;
    float decoded[7];
    npk_frame_pack(format, &code, 0, row->given, 0, row->given + 3, 0, 1, NULL);
    npk_frame_unpack(format, decoded, 0, decoded + 3, 0, &row->code, 0, 1);
    return code == row->code &&
           with_bytes(1, decoded, sizeof decoded) == with_bytes(1, row->decoded, sizeof decoded);
}

/* Names each row that fails on stderr, and returns how many do. The registry must have oct,
 * hexband, cryengine3 and xyz. */
static inline int golden_frame_failures(npk_registry *registry) {
    const size_t frames = sizeof golden_frames / sizeof *golden_frames;
    const size_t digests = sizeof golden_frame_digests / sizeof *golden_frame_digests;
    int failures = 0;
    for (size_t i = 0; i < frames + digests; i++) {
        const golden_frame_digest *digest = i < frames ? NULL : &golden_frame_digests[i - frames];
        const char *spec = digest ? digest->spec : golden_frames[i].spec;
        const uint32_t bits = digest ? digest->tangent_bits : golden_frames[i].tangent_bits;
        npk_codec *codec = NULL;
        npk_frame *format = NULL;
        npk_error error = {0, 0, "the result has changed"};
        if (npk_codec_open(&codec, registry, spec, &error) != NPK_OK ||
            npk_frame_open(&format, codec, bits, &error) != NPK_OK ||
            !(digest ? golden_frame_digest_of(format) == digest->digest
                     : golden_frame_holds(format, &golden_frames[i]))) {
            fprintf(stderr, "golden frame row %u, %s + %u: %s\n", (unsigned)i, spec, (unsigned)bits,
                    error.message);
            failures++;
        }
        npk_frame_close(format);
        npk_codec_close(codec);
    }
    return failures;
}

#endif
