#include "dataset.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

/* Enough for a mean to about 0.1%. A page measures hundreds of forms on them. */
enum { SPHERE_SAMPLES = 1 << 18 };

dataset zone_dataset(zone within, size_t typical) {
    normal *normals = allocate(typical + HARD_NORMALS_MAX, sizeof *normals);
    random_normals(normals, typical, within, &(uint64_t){1});
    return (dataset){.origin = DATA_SPHERE,
                     .normals = normals,
                     .count = typical + hard_normals(normals + typical, within),
                     .typical = typical};
}

dataset sphere_dataset(void) {
    dataset data = zone_dataset(WHOLE_SPHERE, SPHERE_SAMPLES);
    data.name = text_of("a uniform sphere, with its axes, poles and seams");
    return data;
}

/* False if it is a bad one. */
static inline bool count_normal(dataset *data, normal n) {
    data->count++;
    if (has_direction(n))
        return true;
    if (data->invalid++ == 0)
        data->first_invalid = data->count - 1;
    return false;
}

void count_normals(dataset *data, const normal *normals, size_t count) {
    for (size_t i = 0; i < count; i++)
        count_normal(data, normals[i]);
    data->typical = data->count;
}

dataset dataset_of(data_origin origin, char *name, normal *normals, size_t count) {
    dataset data = {.origin = origin, .name = name, .normals = normals};
    count_normals(&data, normals, count);
    return data;
}

/* One normal at random from each stride: a fixed step could keep to one column of an image. When it
 * is full, the stride doubles. */
typedef struct reservoir {
    normal normals[2 * LARGEST_SAMPLE];
    size_t count;
    uint64_t stride, seen, next, seed;
} reservoir;

static inline void offer(reservoir *drawn, normal n) {
    if (drawn->seen++ != drawn->next)
        return;
    drawn->normals[drawn->count++] = n;
    if (drawn->count == COUNT_OF(drawn->normals)) {
        drawn->count /= 2;
        drawn->stride *= 2;
        for (size_t i = 0; i < drawn->count; i++)
            drawn->normals[i] = drawn->normals[2 * i + random_bits(&drawn->seed) % 2];
    }
    drawn->next = drawn->count * drawn->stride + random_bits(&drawn->seed) % drawn->stride;
}

static inline void widen(extent *reach, normal n) {
    const double at[3] = {n.x, n.y, n.z};
    const double length = sqrt(at[0] * at[0] + at[1] * at[1] + at[2] * at[2]);
    for (size_t axis = 0; axis < 3; axis++) {
        if (at[axis] < reach->low[axis] * length)
            reach->low[axis] = at[axis] / length;
        if (at[axis] > reach->high[axis] * length)
            reach->high[axis] = at[axis] / length;
    }
}

void take_normals(dataset *data, const normal *normals, size_t count) {
    if (!data->store) {
        data->store = new_store();
        data->reach = (extent){{1, 1, 1}, {-1, -1, -1}};
        data->drawn = allocate(1, sizeof *data->drawn);
        data->drawn->stride = 1;
    }
    for (size_t i = 0; i < count; i++) {
        if (!count_normal(data, normals[i]))
            continue;
        offer(data->drawn, normals[i]);
        if (add_to_store(data->store, &normals[i]))
            widen(&data->reach, normals[i]);
    }
    data->typical = data->count;
}

bool is_maps(const dataset *data) {
    for (size_t i = 0; i < data->file_count; i++)
        if (!data->files[i].width)
            return false;
    return data->file_count > 0;
}

const normal *normals_in_order(const dataset *data, size_t first, size_t count, normal *room) {
    if (data->normals)
        return data->normals + first;
    read_temporary(data->spool, room, count * sizeof *room, (uint64_t)first * sizeof *room);
    return room;
}

size_t batch_count(const dataset *data) {
    return data->store ? stored_batches(data->store)
                       : (data->count + BATCH_NORMALS - 1) / BATCH_NORMALS;
}

const weighted_batch *batch_at(const dataset *data, size_t index, weighted_batch *room) {
    if (data->store)
        return stored_batch(data->store, index, room);
    room->count = 0;
    for (size_t i = index * BATCH_NORMALS; i < data->count && i / BATCH_NORMALS == index; i++) {
        room->normals[room->count] = data->normals[i];
        room->weights[room->count] = i < data->typical;
        room->count += has_direction(data->normals[i]);
    }
    return room;
}

dataset sample_of(const dataset *data, size_t most) {
    const bool is_drawn = data->drawn && (most <= LARGEST_SAMPLE || !data->normals);
    const normal *from = is_drawn ? data->drawn->normals : data->normals;
    const size_t count = is_drawn ? data->drawn->count : data->typical;
    const size_t stride = (count - (is_drawn ? 0 : data->invalid) + most - 1) / most;
    const size_t rest = data->count - data->typical;
    dataset sample = {.origin = data->origin, .normals = allocate(most + rest, sizeof(normal))};
    uint64_t seed = 1;
    for (size_t i = 0, seen = 0, next = 0; i < count; i++) {
        if (!has_direction(from[i]) || seen++ != next)
            continue;
        sample.normals[sample.typical++] = from[i];
        next = sample.typical * stride + random_bits(&seed) % stride;
    }
    if (rest)
        memcpy(sample.normals + sample.typical, from + data->typical, rest * sizeof(normal));
    sample.count = sample.typical + rest;
    return sample;
}

dataset shaken_sample(const dataset *sample, uint32_t bits) {
    const double reach = 3 * bound_degrees(bits, WHOLE_SPHERE);
    normal *normals = allocate(SHAKEN_NORMALS, sizeof *normals);
    uint64_t seed = 1;
    for (size_t i = 0; i < SHAKEN_NORMALS; i++) {
        const normal n = sample->normals[i % sample->typical];
        normals[i] = normal_near(unit_normal(n.x, n.y, n.z), reach, WHOLE_SPHERE, &seed);
    }
    return dataset_of(DATA_FILE, NULL, normals, SHAKEN_NORMALS);
}

void free_dataset(dataset *data) {
    free(data->name);
    free(data->files);
    free(data->normals);
    if (data->spool)
        fclose(data->spool);
    free_store(data->store);
    free(data->drawn);
}
