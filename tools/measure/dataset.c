#include "dataset.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

enum { SPHERE_SAMPLES = 1000000 };

dataset sphere_dataset(void) {
    normal *normals = allocate(SPHERE_SAMPLES + HARD_NORMALS_MAX, sizeof *normals);
    random_normals(normals, SPHERE_SAMPLES, WHOLE_SPHERE, &(uint64_t){1});
    const size_t count = SPHERE_SAMPLES + hard_normals(normals + SPHERE_SAMPLES, WHOLE_SPHERE);
    char *name = text_of("a uniform sphere, with its axes, poles and seams");
    dataset data = dataset_of(DATA_SPHERE, name, normals, count);
    data.typical = SPHERE_SAMPLES;
    data.facing = 0;
    return data;
}

dataset dataset_of(data_origin origin, char *name, normal *normals, size_t count) {
    dataset data = {
        .origin = origin, .name = name, .normals = normals, .count = count, .typical = count};
    for (size_t i = 0; i < count; i++) {
        if (has_direction(normals[i])) {
            data.above += normals[i].z > 0;
            data.below += normals[i].z < 0;
        } else if (data.invalid++ == 0) {
            data.first_invalid = i;
        }
    }
    data.facing = (data.above > data.below) - (data.above < data.below);
    return data;
}

dataset sample_of(const dataset *data, size_t most) {
    const size_t stride = (data->typical - data->invalid + most - 1) / most;
    const size_t rest = data->count - data->typical;
    dataset sample = {.origin = data->origin, .normals = allocate(most + rest, sizeof(normal))};
    /* One at random from each stride: a fixed step could keep to one column of an image. */
    uint64_t seed = 1;
    for (size_t i = 0, seen = 0, next = 0; i < data->typical; i++) {
        if (!has_direction(data->normals[i]) || seen++ != next)
            continue;
        sample.normals[sample.typical++] = data->normals[i];
        next = sample.typical * stride + random_bits(&seed) % stride;
    }
    memcpy(sample.normals + sample.typical, data->normals + data->typical, rest * sizeof(normal));
    sample.count = sample.typical + rest;
    return sample;
}

void free_dataset(dataset *data) {
    free(data->name);
    free(data->normals);
}
