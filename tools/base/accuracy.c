#include "accuracy.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <kit/layout.h>
#include <kit/runs.h>

#include "support.h"

enum { BATCH = 1024, CLIMBERS = 64, POLAR_CLIMBERS = 16, TRIES = BATCH / CLIMBERS, ROUNDS = 48 };

zone domain_of(const npk_codec *codec) {
    zone domain;
    npk_codec_domain(codec, &domain.z_min, &domain.z_max);
    return domain;
}

uint32_t layout_mask(const npk_codec *codec) {
    return used_bits(npk_codec_instance(codec), npk_codec_request(codec)->bits);
}

/* The core gives a kernel no codes that lie five bytes apart. */
typedef struct __attribute__((packed)) {
    uint32_t code;
    uint8_t gap;
} spaced_code;

void pack_codes(const npk_codec *codec, uint32_t *codes, const normal *normals, size_t count) {
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t part = count - done < BATCH ? count - done : BATCH;
        spaced_code spaced[BATCH];
        memset(spaced, 0, part * sizeof *spaced);
        npk_pack(codec, spaced, sizeof *spaced, &normals[done].x, 0, part, NULL);
        for (size_t i = 0; i < part; i++)
            codes[done + i] = spaced[i].code;
    }
}

void unpack_codes(const npk_codec *codec, normal *normals, const uint32_t *codes, size_t count) {
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t part = count - done < BATCH ? count - done : BATCH;
        spaced_code spaced[BATCH];
        for (size_t i = 0; i < part; i++)
            spaced[i].code = codes[done + i];
        npk_unpack(codec, &normals[done].x, 0, spaced, sizeof *spaced, part);
    }
}

static void round_trip_at(size_t code_stride, const npk_codec *codec, normal *decoded,
                          const normal *normals, size_t count, npk_tally *tally) {
    spaced_code codes[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t part = count - done < BATCH ? count - done : BATCH;
        npk_pack(codec, codes, code_stride, &normals[done].x, 0, part, tally);
        npk_unpack(codec, &decoded[done].x, 0, codes, code_stride, part);
    }
}

void round_trip(const npk_codec *codec, normal *decoded, const normal *normals, size_t count,
                npk_tally *tally) {
    round_trip_at(0, codec, decoded, normals, count, tally);
}

void round_trip_in_blocks(const npk_codec *codec, normal *decoded, const normal *normals,
                          size_t count) {
    const npk_kernels kernels = kernels_of(npk_codec_instance(codec), npk_codec_request(codec));
    round_trip_at(kernels.pack || kernels.unpack ? sizeof(spaced_code) : 0, codec, decoded, normals,
                  count, NULL);
}

typedef struct {
    normal at;
    double error;
} climber;

/* Normal i competes for the place of climber i % places. Returns the sum of the errors. */
static double offer(const npk_codec *codec, climber *climbers, size_t places, const normal *normals,
                    size_t count) {
    normal decoded[BATCH];
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % BATCH == 0)
            round_trip_in_blocks(codec, decoded, normals + i,
                                 count - i < BATCH ? count - i : BATCH);
        double error = degrees_between(normals[i], decoded[i % BATCH]);
        error = isnan(error) ? 180 : error;
        sum += error;
        if (error >= climbers[i % places].error)
            climbers[i % places] = (climber){normals[i], error};
    }
    return sum;
}

/* Steps shrink from several times the error to a small part of it, within each round and over
 * the rounds: long ones find a worse cell, short ones its corner. */
static void climb(const npk_codec *codec, climber *climbers, zone within, uint64_t *seed) {
    normal tries[BATCH];
    for (int round = 0; round < ROUNDS; round++) {
        for (int attempt = 0; attempt < TRIES; attempt++) {
            const double fraction = exp2(3 - attempt * 0.5 - round * 6.0 / ROUNDS);
            for (int i = 0; i < CLIMBERS; i++)
                tries[attempt * CLIMBERS + i] =
                    normal_near(climbers[i].at, climbers[i].error * fraction, within, seed);
        }
        offer(codec, climbers, CLIMBERS, tries, BATCH);
    }
}

accuracy measure_accuracy(const npk_codec *codec, zone within, size_t samples, uint64_t seed) {
    climber climbers[CLIMBERS] = {0};
    normal *normals = allocate(HARD_NORMALS_MAX, sizeof *normals);
    offer(codec, climbers + POLAR_CLIMBERS, CLIMBERS - POLAR_CLIMBERS, normals,
          hard_normals(normals, within));
    double sum = 0;
    for (size_t done = 0; done < samples; done += BATCH) {
        const size_t part = samples - done < BATCH ? samples - done : BATCH;
        random_normals(normals, part, within, &seed);
        sum += offer(codec, climbers + POLAR_CLIMBERS, CLIMBERS - POLAR_CLIMBERS, normals, part);
    }
    const double mean = sum / (double)samples;
    /* A lattice's largest hole is often beside a pole, and too small a place for chance to find. */
    for (size_t i = 0; i < BATCH; i++) {
        const bool upper = i % 2 ? within.z_max == 1 : within.z_min > -1;
        normals[i] = normal_near((normal){0, 0, upper ? 1 : -1}, fmin(mean, 8) * 3, within, &seed);
    }
    offer(codec, climbers, POLAR_CLIMBERS, normals, BATCH);
    free(normals);
    climb(codec, climbers, within, &seed);

    const climber *highest = climbers;
    for (size_t i = 1; i < CLIMBERS; i++)
        if (climbers[i].error > highest->error)
            highest = &climbers[i];
    return (accuracy){mean, highest->error, highest->at};
}
