#include "map.h"

#include <math.h>

normal normal_of_colour(map_colour c, channels layout) {
    if (layout <= CHANNELS_RGB)
        return (normal){c.red, c.green, c.blue};
    const float x = layout == CHANNELS_AG ? c.alpha : c.red;
    const float y = layout == CHANNELS_RA ? c.alpha : c.green, z2 = 1 - x * x - y * y;
    return (normal){x, y, z2 > 0 ? sqrtf(z2) : 0};
}

map_reader begin_map(const normal_source *source, image_size size, const sink *to) {
    to->begin(to->context, size);
    return (map_reader){.source = source,
                        .to = to,
                        .least = {INFINITY, INFINITY, INFINITY, INFINITY},
                        .most = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

static void widen(float *least, float *most, float value) {
    *least = value < *least ? value : *least;
    *most = value > *most ? value : *most;
}

/* The margins are a few steps of 8 bits, in terms of z squared, which stays tame at the rim. */
static void survey(map_reader *map, map_colour c) {
    widen(&map->least.red, &map->most.red, c.red);
    widen(&map->least.blue, &map->most.blue, c.blue);
    widen(&map->least.alpha, &map->most.alpha, c.alpha);
    if (!map->has_colour)
        map->has_colour = c.red != c.green || c.green != c.blue;
    const float z2 = 1 - c.red * c.red - c.green * c.green, halved = (c.blue + 1) / 2;
    if (fabsf(c.blue * fabsf(c.blue) - z2) < 0.06f)
        return;
    map->misfits++;
    map->unsigned_z += fabsf(halved * halved - z2) < 0.02f;
    map->outside_ag += c.alpha * c.alpha + c.green * c.green > 1.1f;
}

void take_colours(map_reader *map, const map_colour *colours, size_t count) {
    normal run[LONGEST_RUN];
    const channels layout = map->source->channels;
    map_reader seen = *map; /* a copy can stay in registers */
    for (size_t i = 0; i < count; i++) {
        survey(&seen, colours[i]);
        run[i] = normal_of_colour(colours[i], layout);
    }
    *map = seen;
    map->count += count;
    map->to->take(map->to->context, run, count);
}

/* Lossy compression leaves a little noise in a channel that was constant. */
static bool is_level(float least, float most) { return most - least < 0.1f; }

static char *two_channel_problem(const map_reader *map) {
    const bool uses_alpha = map->least.alpha < 0.9f && map->most.alpha > -0.9f;
    const bool fits_alpha = uses_alpha && map->outside_ag <= map->count / 100;
    if (!map->has_colour)
        return text_of(fits_alpha ? "it is grey with alpha: --channels ra reads x from the grey "
                                    "and y from alpha, and --channels ag the other way round"
                                  : GREYSCALE_PROBLEM);
    const bool has_filler = is_level(map->least.red, map->most.red) &&
                            map->misfits > map->count / (fabsf(map->most.red) > 0.9f ? 1000 : 2);
    if (fits_alpha && has_filler && map->source->channels == CHANNELS_UNSTATED)
        return text_of("its red channel is filler, as in a DXT5nm map; --channels ag reads x from "
                       "alpha and y from green");
    if (map->most.blue < -0.9f && (map->most.blue == -1 || map->misfits > map->count / 2))
        return text_of("its blue channel is empty. If it holds only x and y, as for BC5, "
                       "--channels rg reads it; if it holds codes, unpack --codec SPEC does");
    return NULL;
}

static void warn_of_blue(const map_reader *map) {
    const char *fault = map->most.blue - map->least.blue < 0.03f
                            ? "is the same everywhere, and so not z"
                        : map->unsigned_z * 10 > map->misfits * 9
                            ? "seems to hold z from 0 to 1, and not from -1 to 1"
                            : NULL;
    if (fault && map->misfits > map->count / 1000)
        warn_about(map->source->path, "its blue channel %s; --channels rg rebuilds z from x and y",
                   fault);
}

char *end_map(const map_reader *map) {
    const channels layout = map->source->channels;
    if (layout >= CHANNELS_AG)
        return map->least.alpha == 1 ? text_of(NO_ALPHA_PROBLEM ", or an opaque one") : NULL;
    char *problem = layout <= CHANNELS_RGB && map->misfits ? two_channel_problem(map) : NULL;
    if (problem)
        return problem;
    if (layout == CHANNELS_UNSTATED)
        warn_of_blue(map);
    if (map->least.alpha < map->most.alpha)
        warn_about(map->source->path,
                   "its alpha channel holds data, such as heights or a mask, which is dropped");
    return NULL;
}
