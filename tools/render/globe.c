#include "globe.h"

#include <stdlib.h>

#include <tools/measure/errors.h>

enum { SIZE = 112, SAMPLES = 32, DENSITY_SIZE = 200, DOT_REACH = 2 };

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

/* Finer steps show only the noise of sampling, which compresses badly. */
static double in_steps(double error) { return exp2(round(6 * log2(error)) / 6); }

picture draw_hemisphere(const npk_codec *codec, const frame *view, int side, double top_deg) {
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
                samples[i] =
                    to_world(view, normal_at(u + across, v + random_signed(&seed) / SIZE, side));
            }
            const double error = in_steps(largest_error(codec, samples));
            drawn.pixels[row * SIZE + column] = heat_of(error, top_deg);
        }
    }
    return drawn;
}

const pixel density_stops[DENSITY_STOPS] = {{30, 70, 100},   {28, 120, 140},  {40, 170, 150},
                                            {120, 212, 130}, {208, 238, 130}, {255, 255, 235}};

/* Spreads a weight over a few pixels, so that a lone normal can be seen. */
static void add_dot(float *weights, int column, int row, float weight) {
    enum { DOT_AREA = 13 };
    for (int y = row - DOT_REACH; y <= row + DOT_REACH; y++)
        for (int x = column - DOT_REACH; x <= column + DOT_REACH; x++)
            if (abs(x - column) + abs(y - row) <= DOT_REACH)
                weights[y * DENSITY_SIZE + x] += weight / DOT_AREA;
}

picture draw_density(double *share, const dataset *data, const frame *view, int side) {
    enum { AREA = DENSITY_SIZE * DENSITY_SIZE, RADIUS = DENSITY_SIZE / 2 - DOT_REACH - 1 };
    double *counts = allocate(AREA, sizeof *counts), here = 0, all = 0;
    for (size_t i = 0; i < data->typical; i++) {
        if (!has_direction(data->normals[i]))
            continue;
        const normal n = to_view(view, direction_of(data->normals[i]));
        const float height = (float)side * n.z, weight = height > 0 ? 1 : 0.5f;
        all++;
        if (height < 0)
            continue;
        const float reach = RADIUS / sqrtf(1 + height), middle = DENSITY_SIZE / 2.0f;
        counts[(int)(middle - reach * n.y) * DENSITY_SIZE + (int)(middle + reach * n.x)] += weight;
        here += weight;
    }
    *share = here / all;

    const double even = all / (2 * M_PI * RADIUS * RADIUS);
    float *weights = allocate(AREA, sizeof *weights);
    for (int i = 0; i < AREA; i++)
        if (counts[i] > 0)
            add_dot(weights, i % DENSITY_SIZE, i / DENSITY_SIZE, (float)(counts[i] / even));
    picture drawn = blank_picture(DENSITY_SIZE, DENSITY_SIZE);
    for (int i = 0; i < AREA; i++)
        drawn.pixels[i] = weights[i] > 0
                              ? pixel_among(density_stops, DENSITY_STOPS, 1 + log2f(weights[i]) / 2)
                              : (pixel){13, 17, 26};
    free(weights);
    free(counts);
    return drawn;
}
