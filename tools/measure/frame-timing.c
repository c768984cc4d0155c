#include "frame-timing.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

typedef struct {
    const npk_frame *format;
    uint32_t *codes;
    float *floats; /* all the normals, and then all the tangents */
    size_t count;
} frame_batch;

static void run_frame_pack(const void *context) {
    const frame_batch *b = context;
    npk_frame_pack(b->format, b->codes, 0, b->floats, 0, b->floats + 3 * b->count, 0, b->count,
                   NULL);
}

static void run_frame_unpack(const void *context) {
    const frame_batch *b = context;
    npk_frame_unpack(b->format, b->floats, 0, b->floats + 3 * b->count, 0, b->codes, 0, b->count);
}

static float *streams_for(const normal *normals, size_t count) {
    float *floats = allocate_aligned(count, sizeof(tangent_frame));
    memcpy(floats, normals, count * sizeof(normal));
    float *tangent = floats + 3 * count;
    uint64_t seed = 2;
    for (size_t i = 0; i < count; i++, tangent += 4) {
        tangent_frame one;
        with_random_tangents(&one, &normals[i], 1, &seed);
        memcpy(tangent, &one.t, sizeof one.t);
        tangent[3] = one.w;
    }
    return floats;
}

void time_frame_codes(speed *speeds, npk_frame *const *formats, size_t format_count,
                      const normal *normals, size_t count, double seconds) {
    float *sides[] = {streams_for(normals, count), allocate_aligned(count, sizeof(tangent_frame))};
    uint32_t *codes = allocate_aligned(count, sizeof *codes);
    frame_batch *batches = allocate(2 * format_count, sizeof *batches);
    rival *rivals = allocate(2 * format_count, sizeof *rivals);
    for (size_t i = 0; i < 2 * format_count; i++) {
        batches[i] = (frame_batch){formats[i / 2], codes, sides[i % 2], count};
        rivals[i] = (rival){i % 2 ? run_frame_unpack : run_frame_pack, &batches[i], count, 0};
    }
    race(rivals, 2 * format_count, seconds);
    for (size_t i = 0; i < format_count; i++)
        speeds[i] = (speed){rivals[2 * i].nanoseconds, rivals[2 * i + 1].nanoseconds};
    free(rivals);
    free(batches);
    free(codes);
    free(sides[0]);
    free(sides[1]);
}
