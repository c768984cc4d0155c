#include "accuracy.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { BATCH = 1024, CLIMBERS = 64, POLAR_CLIMBERS = 16, TRIES = BATCH / CLIMBERS, ROUNDS = 48 };

zone domain_of(const npk_codec *codec) {
    zone domain;
    npk_codec_domain(codec, &domain.z_min, &domain.z_max);
    return domain;
}

void pack_codes(const npk_codec *codec, uint32_t *codes, const normal *normals, size_t count) {
    memset(codes, 0, count * sizeof *codes);
    npk_pack(codec, codes, sizeof *codes, &normals->x, 0, count, NULL);
}

void unpack_codes(const npk_codec *codec, normal *normals, const uint32_t *codes, size_t count) {
    npk_unpack(codec, &normals->x, 0, codes, sizeof *codes, count);
}

void round_trip(const npk_codec *codec, normal *decoded, const normal *normals, size_t count,
                npk_tally *tally) {
    uint32_t codes[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t part = count - done < BATCH ? count - done : BATCH;
        npk_pack(codec, codes, 0, &normals[done].x, 0, part, tally);
        npk_unpack(codec, &decoded[done].x, 0, codes, 0, part);
    }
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
            round_trip(codec, decoded, normals + i, count - i < BATCH ? count - i : BATCH, NULL);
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
