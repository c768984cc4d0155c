/* Whether a map is being read the right way, and which flags would read it so. */
#ifndef NORMPACK_FORMATS_JUDGE_H
#define NORMPACK_FORMATS_JUDGE_H

#include "reading.h"

#define GREYSCALE_PROBLEM                                                                          \
    "it is a greyscale image, such as a height map; normals need three channels"
#define NO_ALPHA_PROBLEM "it has no alpha channel for --channels to read"

/* Texels from all over a map: floats as they are stored, and whole numbers from -1 to 1. */
typedef struct {
    map_colour *colours;
    size_t count;
    bool are_floats;
} map_sample;

/* Why the source's reading is evidently not the map's, as text to free; or NULL. What the source
 * states is never questioned. */
char *misreading(const map_sample *sample, const normal_source *source);

/* Whether floats can only be meant to run from 0 to 1, given what else the source states. */
bool is_surely_unsigned(const map_sample *sample, const normal_source *source);

/* For a texture whose format usually has x and y in two of its channels: `usual`, if this one
 * evidently does, and otherwise CHANNELS_UNSTATED. */
channels likely_channels(const map_sample *sample, channels usual, map_gamma gamma);

#endif
