#include "globe.h"

#include <tools/measure/errors.h>

enum { SIZE = 112, SAMPLES = 32 };

/* Lambert's projection. A point outside the disc is taken to its rim. */
static normal normal_at(double u, double v, int side) {
    return normal_at_height(u, v, side * (1 - fmin(u * u + v * v, 1)));
}

static double largest_error(const npk_codec *codec, const normal samples[SAMPLES]) {
    normal decoded[SAMPLES];
    round_trip(codec, decoded, samples, SAMPLES, NULL);
    double largest = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double error = error_degrees(samples[i], decoded[i]);
        largest = error > largest ? error : largest;
    }
    return largest;
}

picture draw_hemisphere(const npk_codec *codec, int side, double top_deg) {
    picture drawn = blank_picture(SIZE, SIZE);
    uint64_t seed = 1;
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            const double u = (2.0 * column + 1) / SIZE - 1, v = 1 - (2.0 * row + 1) / SIZE;
            if (hypot(u, v) > 1 + 4.0 / SIZE)
                continue;
            normal samples[SAMPLES];
            for (size_t i = 0; i < SAMPLES; i++) {
                const double across = random_signed(&seed) / SIZE;
                samples[i] = normal_at(u + across, v + random_signed(&seed) / SIZE, side);
            }
            drawn.pixels[row * SIZE + column] = heat_of(largest_error(codec, samples), top_deg);
        }
    }
    return drawn;
}
