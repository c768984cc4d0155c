/* Normal maps: from the colours of an image in any format to normals, and what shows that they
 * were read the wrong way. */
#ifndef NORMPACK_FORMATS_MAP_H
#define NORMPACK_FORMATS_MAP_H

#include <tools/formats/io/writer.h>

#define GREYSCALE_PROBLEM                                                                          \
    "it is a greyscale image, such as a height map; normals need three channels"
#define NO_ALPHA_PROBLEM "it has no alpha channel for --channels to read"

/* Each from -1 to 1. Without an alpha channel, alpha is 1. */
typedef struct {
    float red, green, blue, alpha;
} map_colour;

/* In this form, inverting a sample negates its value exactly. */
static inline float value_of_sample(unsigned sample, float maximum) {
    return (2 * (float)sample - maximum) / maximum;
}

normal normal_of_colour(map_colour c, channels layout);

typedef struct {
    const normal_source *source;
    const sink *to;
    uint64_t count;
    map_colour least, most;
    bool has_colour;
    /* Texels whose blue is not the z of their red and green; of those, the ones where it is that z
     * stored from 0 to 1; and the ones whose alpha and green cannot be x and y. */
    uint64_t misfits, unsigned_z, outside_ag;
} map_reader;

map_reader begin_map(const normal_source *source, image_size size, const sink *to);
/* At most LONGEST_RUN. */
void take_colours(map_reader *map, const map_colour *colours, size_t count);
/* Why the image was no normal map, as text to free, or NULL. Warns if it is only doubtful. */
char *end_map(const map_reader *map);

/* Without its library, each stops and says so. */
normal_reader read_png_map, read_exr, read_tga, read_jpeg;
extern const item_writer png_map_writer, exr_writer;

#endif
