/* Normal maps in PNG: -1 is the sample 0, and 1 the maximum. */
#include <string.h>

#include "map.h"
#include "png.h"

typedef struct {
    const normal_source *source;
    const sink *to;
    float maximum;
    map_reader map;
} png_map;

static void begin_texels(void *context, image_size size) {
    png_map *png = context;
    png->map = begin_map(png->source, size, png->to);
}

static void take_texels(void *context, void *items, size_t count) {
    png_map *png = context;
    const texel *texels = items;
    const float most = png->maximum;
    map_colour run[LONGEST_RUN];
    for (size_t i = 0; i < count; i++)
        run[i] = (map_colour){
            value_of_sample(texels[i].red, most), value_of_sample(texels[i].green, most),
            value_of_sample(texels[i].blue, most), value_of_sample(texels[i].alpha, most)};
    take_colours(&png->map, run, count);
}

static void refuse_baked(png_reader *png, const char *path) {
    if (png_spec(png))
        refuse(path, "it holds the codes of %.200s, not normals; unpack and transcode read it",
               png_spec(png));
}

static float maximum_at(unsigned depth) { return (float)((1u << depth) - 1); }

void read_png_map(const normal_source *source, const sink *to) {
    png_reader *png = open_png(source->path);
    png_map reading = {.source = source, .to = to, .maximum = maximum_at(png_depth(png))};
    refuse_baked(png, source->path);
    read_texels(png, &(sink){begin_texels, take_texels, &reading});
    refuse_baked(png, source->path); /* editors may move the chunk to the end */
    close_png(png);
    refuse_for(source->path, end_map(&reading.map));
}

/* Halves round up, so that flat is the usual (128, 128, 255). Values are from -1 to 1, or within
 * the little that a decoder may be off. */
static uint16_t sample_of(float value, double maximum) {
    const int32_t sample = (int32_t)(((double)value + 1) / 2 * maximum + 0.5);
    const int32_t most = (int32_t)maximum;
    return (uint16_t)(sample > most ? most : sample > 0 ? sample : 0);
}

static void write_normals(writer *file, const void *items, size_t count) {
    /* Compilers vectorize a loop of a known length at -O2. */
    enum { TOTAL = 3 * LONGEST_RUN };
    float values[TOTAL];
    memset(mempcpy(values, items, count * sizeof(normal)), 0,
           (LONGEST_RUN - count) * sizeof(normal));
    union {
        uint8_t narrow[TOTAL];
        uint16_t wide[TOTAL];
    } samples;
    if (file->depth == 8)
        for (size_t i = 0; i < TOTAL; i++)
            samples.narrow[i] = (uint8_t)sample_of(values[i], UINT8_MAX);
    else
        for (size_t i = 0; i < TOTAL; i++) {
            const uint16_t sample = sample_of(values[i], UINT16_MAX);
            samples.wide[i] = (uint16_t)(sample << 8 | sample >> 8);
        }
    write_samples(file, samples.narrow, count);
}

const item_writer png_map_writer = {true, begin_png, write_normals, end_png};
