#include "spread.h"

#include <stdlib.h>

enum { SAMPLES = 4096, CANDIDATES = 256 };

heading heading_of(const dataset *data) {
    dataset sample = sample_of(data, SAMPLES);
    vector sum = {0};
    for (size_t i = 0; i < sample.typical; i++)
        sum = along(sum, 1 / (float)sample.typical, direction_of(sample.normals[i]));
    free_dataset(&sample);
    const float mean[3] = {sum.x, sum.y, sum.z};
    size_t axis = 2;
    for (size_t other = 0; other < 2; other++)
        if (fabsf(mean[other]) > fmaxf(0.4f, fabsf(mean[axis])))
            axis = other;
    return (heading){axis, mean[axis] < 0 ? -1 : 1};
}

frame view_along(size_t axis) {
    static const frame views[] = {{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
                                  {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return views[axis];
}

normal commonest_direction(const dataset *data) {
    const float near = 0.97f; /* 14 degrees */
    dataset sample = sample_of(data, SAMPLES);
    for (size_t i = 0; i < sample.typical; i++)
        sample.normals[i] = direction_of(sample.normals[i]);
    normal best = sample.normals[0];
    float most = 0;
    for (size_t i = 0; i < sample.typical; i += sample.typical / CANDIDATES + 1) {
        float weight = 0;
        for (size_t k = 0; k < sample.typical; k++)
            weight += saturated(dot(sample.normals[i], sample.normals[k]) - near);
        if (weight > most)
            best = sample.normals[i], most = weight;
    }
    free_dataset(&sample);
    return best;
}
