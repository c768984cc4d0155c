#include "errors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

enum { BATCH = 4096, DIGIT_BITS = 16, DIGITS = 1 << DIGIT_BITS, CLIMB_SAMPLES = 16384 };

double error_degrees(normal exact, normal decoded) {
    if (!has_direction(exact))
        return 0;
    return has_direction(decoded) ? degrees_between(exact, decoded) : 180;
}

/* The value with `rank` others below it. Floats that are not negative sort as their bits do, so
 * two histograms find it: of the upper halves, then of the lower. */
static float ranked(const float *values, size_t count, size_t rank) {
    uint32_t found = 0, known = 0;
    for (int shift = DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        size_t *histogram = allocate(DIGITS, sizeof *histogram);
        for (size_t i = 0; i < count; i++) {
            uint32_t bits;
            memcpy(&bits, &values[i], sizeof bits);
            if ((bits & known) == found)
                histogram[bits >> shift & (DIGITS - 1)]++;
        }
        uint32_t digit = 0;
        while (rank >= histogram[digit])
            rank -= histogram[digit++];
        found |= digit << shift;
        known = ~UINT32_C(0) << shift;
        free(histogram);
    }
    float value;
    memcpy(&value, &found, sizeof value);
    return value;
}

static bool identical(normal a, normal b) {
    uint32_t first[3], second[3]; /* as bits: a codec may tell -0 from 0 */
    memcpy(first, &a, sizeof first);
    memcpy(second, &b, sizeof second);
    return !((first[0] ^ second[0]) | (first[1] ^ second[1]) | (first[2] ^ second[2]));
}

error_figures measure_errors(const npk_codec *codec, const dataset *data) {
    float *typical = allocate(data->typical, sizeof *typical), largest = 0, error = 0;
    size_t kept = 0;
    double sum = 0;
    npk_tally tally = {0};
    normal decoded[BATCH];
    for (size_t i = 0; i < data->count; i++) {
        if (i % BATCH == 0)
            round_trip(codec, decoded, data->normals + i,
                       data->count - i < BATCH ? data->count - i : BATCH, &tally);
        /* Maps and G-buffers have long flat runs, and the angle is the costly part. */
        if (i == 0 || !identical(data->normals[i], data->normals[i - 1]))
            error = (float)error_degrees(data->normals[i], decoded[i % BATCH]);
        largest = error > largest ? error : largest;
        if (i < data->typical && has_direction(data->normals[i]))
            sum += typical[kept++] = error;
    }
    error_figures figures = {.mean_deg = sum / (double)kept,
                             .p99_deg = ranked(typical, kept, kept - 1 - kept / 100),
                             .max_deg = largest,
                             .out_of_domain = tally.out_of_domain};
    free(typical);
    if (data->origin == DATA_SPHERE)
        figures.max_deg =
            fmax(largest, measure_accuracy(codec, WHOLE_SPHERE, CLIMB_SAMPLES, 1).max_deg);
    return figures;
}
