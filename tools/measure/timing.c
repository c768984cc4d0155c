#include "timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

/* Enough in one turn to dwarf reading the clock. */
enum { ITEMS_A_TURN = 1 << 16 };

static void take_turn(rival *who) {
    const size_t runs = (ITEMS_A_TURN + who->items - 1) / who->items;
    if (runs > 1)
        who->run(who->context); /* brings its data and code back into the caches */
    const double start = seconds_now();
    for (size_t run = 0; run < runs; run++)
        who->run(who->context);
    who->nanoseconds =
        fmin(who->nanoseconds, (seconds_now() - start) * 1e9 / (double)(runs * who->items));
}

void race(rival *rivals, size_t count, double seconds) {
    const double end = seconds_now() + seconds;
    for (size_t i = 0; i < count; i++)
        rivals[i].nanoseconds = INFINITY;
    for (int round = 0; round < 3 || seconds_now() < end; round++)
        for (size_t i = 0; i < count; i++)
            take_turn(&rivals[i]);
}

void run_pack(const void *context) {
    const batch *b = context;
    npk_pack(b->codec, b->codes, b->code_stride, b->normals, b->normal_stride, b->count, NULL);
}

void run_unpack(const void *context) {
    const batch *b = context;
    npk_unpack(b->codec, b->normals, b->normal_stride, b->codes, b->code_stride, b->count);
}

void time_codecs(speed *speeds, npk_codec *const *codecs, size_t codec_count, const normal *normals,
                 size_t count, double seconds) {
    float *input = memcpy(allocate_aligned(count, sizeof(normal)), normals, count * sizeof(normal));
    float *output = allocate_aligned(count, sizeof(normal));
    uint32_t *codes = allocate_aligned(count, sizeof *codes);
    batch *batches = allocate(2 * codec_count, sizeof *batches);
    rival *rivals = allocate(2 * codec_count, sizeof *rivals);
    /* Each unpack follows its own pack, and so reads that codec's codes. */
    for (size_t i = 0; i < 2 * codec_count; i++) {
        batches[i] = (batch){codecs[i / 2], codes, 0, i % 2 ? output : input, 0, count};
        rivals[i] = (rival){i % 2 ? run_unpack : run_pack, &batches[i], count, 0};
    }
    race(rivals, 2 * codec_count, seconds);
    for (size_t i = 0; i < codec_count; i++)
        speeds[i] = (speed){rivals[2 * i].nanoseconds, rivals[2 * i + 1].nanoseconds};
    free(rivals);
    free(batches);
    free(codes);
    free(output);
    free(input);
}

void smooth_normals(normal *normals, size_t count) {
    enum { PERIOD = 4096 };
    for (size_t i = 0; i < count; i++) {
        const double turn = ((double)i + 0.5) * (2 * M_PI / PERIOD);
        normals[i] = i < PERIOD ? normal_at_height(cos(3 * turn), sin(3 * turn), 0.95 * cos(turn))
                                : normals[i - PERIOD];
    }
}

void *allocate_aligned(size_t count, size_t size) {
    void *memory = aligned_alloc(64, (count * size / 64 + 1) * 64);
    if (!memory)
        stop("out of memory");
    return memset(memory, 0, count * size);
}
