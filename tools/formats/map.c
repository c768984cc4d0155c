#include "map.h"

#include <inttypes.h>

void survey_map(map_survey *survey, const normal *normals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const normal n = normals[i];
        const float length2 = n.x * n.x + n.y * n.y + n.z * n.z;
        survey->far_from_unit += !(length2 > 0.8f && length2 < 1.2f);
        survey->has_colour |= n.x != n.y || n.y != n.z;
        survey->has_blue |= n.z != -1;
    }
    survey->count += count;
}

char *map_problem(const map_survey *survey, const char *path) {
    if (survey->far_from_unit && !survey->has_colour)
        return text_of(GREYSCALE_PROBLEM);
    if (survey->far_from_unit && !survey->has_blue)
        return text_of("its blue channel is empty, so it holds codes or only x and y; unpack "
                       "--codec SPEC reads those (x and y alone are naive:facing=+z)");
    if (survey->far_from_unit > survey->count / 2)
        warn_about(path,
                   "%" PRIu64 " of %" PRIu64 " texels are far from unit length; is it a normal "
                   "map, saved without colour correction?",
                   survey->far_from_unit, survey->count);
    return NULL;
}

typedef struct {
    const sink *to;
    float maximum;
    map_survey survey;
} map_reader;

static void begin_map(void *context, image_size size) {
    const sink *to = ((map_reader *)context)->to;
    to->begin(to->context, size);
}

/* In this form, inverting a sample negates its value exactly. */
static float value_of(uint16_t sample, float maximum) {
    return (2 * (float)sample - maximum) / maximum;
}

static void take_texels(void *context, void *items, size_t count) {
    map_reader *map = context;
    const texel *texels = items;
    normal run[LONGEST_RUN];
    for (size_t i = 0; i < count; i++)
        run[i] =
            (normal){value_of(texels[i].red, map->maximum), value_of(texels[i].green, map->maximum),
                     value_of(texels[i].blue, map->maximum)};
    survey_map(&map->survey, run, count);
    map->to->take(map->to->context, run, count);
}

static void refuse_baked(png_reader *png, const char *path) {
    if (png_spec(png))
        refuse(path, "it holds the codes of %.200s, not normals; unpack and transcode read it",
               png_spec(png));
}

static float maximum_at(unsigned depth) { return (float)((1u << depth) - 1); }

void read_normal_map(const char *path, const sink *to) {
    png_reader *png = open_png(path);
    map_reader map = {.to = to, .maximum = maximum_at(png_depth(png))};
    refuse_baked(png, path);
    read_texels(png, &(sink){begin_map, take_texels, &map});
    refuse_baked(png, path); /* editors may move the chunk to the end */
    close_png(png);
    refuse_for(path, map_problem(&map.survey, path));
}

/* Halves round up, so that flat is the usual (128, 128, 255). */
static uint16_t sample_of(float value, double maximum) {
    const double sample = ((double)value + 1) / 2 * maximum + 0.5;
    return (uint16_t)(sample > maximum ? maximum : sample > 0 ? sample : 0);
}

void write_map_normals(png_writer *png, unsigned depth, const normal *normals, size_t count) {
    const double maximum = maximum_at(depth);
    texel run[LONGEST_RUN];
    for (size_t i = 0; i < count; i++)
        run[i] = (texel){sample_of(normals[i].x, maximum), sample_of(normals[i].y, maximum),
                         sample_of(normals[i].z, maximum)};
    write_texels(png, run, count);
}
