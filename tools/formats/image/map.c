#include "map.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/sphere.h>

#include "judge.h"

/* Enough to judge by, however large the map. */
enum { SAMPLE_SIZE = 1 << 15 };

typedef struct {
    normal_source source;
    const sink *to;
    sample_type samples;
    float *values, *corrected; /* of each whole number; and with its gamma undone */
    map_sample sample;
    uint64_t done, next_sampled, spacing, seed;
} map_reader;

static void begin_map(void *context, image_header header) {
    map_reader *map = context;
    const uint64_t total = (uint64_t)header.size.width * header.size.height;
    const bool are_floats = header.samples == SAMPLES_FLOAT;
    if (map->source.range == RANGE_SIGNED && !are_floats)
        refuse(map->source.path, "--range signed is for floats, and it holds whole numbers");
    if (header.range)
        map->source.range = header.range;
    map->samples = header.samples;
    map->spacing = (total + SAMPLE_SIZE - 1) / SAMPLE_SIZE;
    map->sample = (map_sample){allocate(SAMPLE_SIZE, sizeof(map_colour)), 0, are_floats};
    const size_t count = are_floats ? 0 : (size_t)1 << 8 * header.samples;
    map->values = allocate(2 * count + 1, sizeof(float));
    map->corrected = map->values + count;
    for (size_t i = 0; i < count; i++) {
        map->values[i] = value_of_sample((float)i, (float)(count - 1));
        map->corrected[i] = without_gamma(map->values[i], map->source.gamma);
    }
    map->to->begin(map->to->context, header.size);
}

/* `values` are those of red, green and blue. */
static inline map_colour colour_at(const map_reader *map, const void *texels, size_t i,
                                   sample_type samples, const float *values) {
    const uint8_t *narrow = (const uint8_t *)texels + texel_size(samples) * i;
    const uint16_t *wide = (const void *)narrow;
    if (samples == SAMPLES_FLOAT)
        return *(const map_colour *)(const void *)narrow;
    return samples == SAMPLES_8 ? (map_colour){values[narrow[RED]], values[narrow[GREEN]],
                                               values[narrow[BLUE]], map->values[narrow[ALPHA]]}
                                : (map_colour){values[wide[RED]], values[wide[GREEN]],
                                               values[wide[BLUE]], map->values[wide[ALPHA]]};
}

/* One texel at random from each stretch, so that no pattern in the map hides. */
static void sample_texels(map_reader *map, const void *texels, size_t count) {
    map_sample *sample = &map->sample;
    while (map->next_sampled < map->done + count) {
        sample->colours[sample->count++] =
            colour_at(map, texels, map->next_sampled - map->done, map->samples, map->values);
        map->next_sampled = sample->count * map->spacing + random_bits(&map->seed) % map->spacing;
    }
    map->done += count;
}

static bool keeps_all(const map_reader *map) {
    const normal_source *source = &map->source;
    const map_reading reading = {source->channels, source->range, source->gamma};
    return source->background ? source->background == BACKGROUND_KEEP
                              : keeps_background(reading, map->samples == SAMPLES_FLOAT);
}

static void pass_pixels(const map_reader *map, const void *texels, size_t count) {
    uint8_t run[LONGEST_RUN][TEXEL_SAMPLES];
    size_t blanks = 0;
    memcpy(run, texels, count * sizeof *run);
    for (size_t i = keeps_all(map) ? count : 0; i < count; i++) {
        const map_colour c = colour_at(map, run, i, SAMPLES_8, map->values);
        if (is_background(c, normal_of_colour(c, CHANNELS_RGB), CHANNELS_RGB)) {
            memcpy(run[i], (uint8_t[]){128, 128, 255}, 3);
            blanks++;
        }
    }
    map->source.take_pixels(map->source.pixel_context, run, count,
                            map->source.background ? 0 : blanks);
}

/* Inlined for each type of sample. */
static inline __attribute__((always_inline)) void convert(const map_reader *map, normal *normals,
                                                          const void *texels, size_t count,
                                                          sample_type samples) {
    const normal_source source = map->source;
    const normal blank = {0, 0, source.background == BACKGROUND_FLAT ? 1.0f : 0}; /* else invalid */
    const bool is_all_kept = keeps_all(map);
    for (size_t i = 0; i < count; i++) {
        map_colour c = colour_at(map, texels, i, samples, map->corrected);
        if (samples == SAMPLES_FLOAT)
            c = colour_without_gamma(colour_in_range(c, source.range), source.gamma);
        const normal n = normal_of_colour(c, source.channels);
        normals[i] = !is_all_kept && is_background(c, n, source.channels) ? blank : n;
    }
}

static void take_texels(void *context, const void *texels, size_t count) {
    map_reader *map = context;
    normal run[LONGEST_RUN];
    sample_texels(map, texels, count);
    if (map->source.take_pixels && map->samples == SAMPLES_8 &&
        map->source.channels <= CHANNELS_RGB && map->source.gamma <= GAMMA_LINEAR) {
        pass_pixels(map, texels, count);
        return;
    }
    if (map->samples == SAMPLES_8)
        convert(map, run, texels, count, SAMPLES_8);
    else if (map->samples == SAMPLES_16)
        convert(map, run, texels, count, SAMPLES_16);
    else
        convert(map, run, texels, count, SAMPLES_FLOAT);
    map->to->take(map->to->context, run, count);
}

image_sink open_map(const normal_source *source, const sink *to) {
    map_reader *map = allocate(1, sizeof *map);
    *map = (map_reader){.source = *source, .to = to};
    return (image_sink){begin_map, take_texels, map};
}

static void judge(const map_sample *sample, const normal_source *source) {
    bool alpha_varies = false;
    for (size_t i = 1; i < sample->count; i++)
        alpha_varies |= sample->colours[i].alpha != sample->colours->alpha;
    if (source->channels >= CHANNELS_AG && !alpha_varies && sample->colours->alpha == 1)
        refuse(source->path, NO_ALPHA_PROBLEM ", or an opaque one");
    refuse_for(source->path, misreading(sample, source));
    /* A renderer's alpha is its coverage. */
    if (alpha_varies && !source->channels && !source->background && !sample->are_floats)
        warn_about(source->path, "its alpha channel holds data, such as heights or a mask, which "
                                 "is dropped; --channels rgb says that you know");
}

void close_map(const image_sink *texels) {
    map_reader *map = texels->context;
    judge(&map->sample, &map->source);
    free(map->sample.colours);
    free(map->values);
    free(map);
}
