/* Timing on one thread. Rivals take turns, so that they share any disturbance, and each keeps its
 * best time. Compare only the results of one call. */
#ifndef NORMPACK_MEASURE_TIMING_H
#define NORMPACK_MEASURE_TIMING_H

#include <tools/base/accuracy.h>

typedef struct {
    void (*run)(const void *context);
    const void *context;
    size_t items;       /* that one run handles */
    double nanoseconds; /* for each item: the result */
} rival;

/* Takes about `seconds` in all, but at least three rounds. */
void race(rival *rivals, size_t count, double seconds);

/* A batch call, for rival.context. */
typedef struct {
    const npk_codec *codec;
    void *codes;
    size_t code_stride;
    float *normals;
    size_t normal_stride;
    size_t count;
} batch;

void run_pack(const void *context);
void run_unpack(const void *context);

typedef struct {
    double pack_ns, unpack_ns; /* for each normal */
} speed;

void time_codecs(speed *speeds, npk_codec *const *codecs, size_t codec_count, const normal *normals,
                 size_t count, double seconds);

/* Normals that turn slowly, as along a scan line: the best case for code that branches. */
void smooth_normals(normal *normals, size_t count);

/* Zeroed memory that starts on a cache line, to free. */
void *allocate_aligned(size_t count, size_t size);

#endif
