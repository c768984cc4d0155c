#include "map.h"

#ifdef HAVE_TINYEXR
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "exr-layer.h"
#include <tools/formats/io/isolate.h>
#include <tools/formats/io/scalar.h>

enum { LARGEST_GIB = 16 };

/* The reader's process ends with it, so what tinyexr allocates is never freed. */
typedef struct {
    EXRHeader **parts;
    int part_count;
    exr_layer layer;
    const EXRHeader *header; /* of the layer's part */
    const EXRImage *image;
    const EXRTile **tiles; /* row by row, if it is tiled */
    size_t tiles_across;
    image_size size;
} exr_file;

static char *damage(const char *error) {
    if (error && strcasestr(error, "compression"))
        return text_of(
            "its compression is not supported; save it with ZIP, ZIPS, PIZ, RLE or none");
    return text_of("the EXR is truncated or damaged: %.*s", error ? (int)strcspn(error, "\n") : 0,
                   error ? error : "");
}

static char *read_headers(exr_file *exr, const unsigned char *bytes, size_t size) {
    EXRVersion version;
    const char *error = NULL;
    const int status = ParseEXRVersionFromMemory(&version, bytes, size);
    if (status != TINYEXR_SUCCESS)
        return status == TINYEXR_ERROR_INVALID_DATA
                   ? damage("no header")
                   : text_of("it is not an EXR image, whatever its name");
    if (version.non_image)
        return text_of("it is a deep EXR; flatten it first");
    if (version.multipart)
        return ParseEXRMultipartHeaderFromMemory(&exr->parts, &exr->part_count, &version, bytes,
                                                 size, &error)
                   ? damage(error)
                   : NULL;
    exr->part_count = 1;
    exr->parts = allocate(1, sizeof(EXRHeader *));
    *exr->parts = allocate(1, sizeof **exr->parts);
    return ParseEXRHeaderFromMemory(*exr->parts, &version, bytes, size, &error) ? damage(error)
                                                                                : NULL;
}

/* tinyexr decodes every channel of every part. */
static char *check_parts(const exr_file *exr) {
    int64_t decoded = 0;
    for (int part = 0; part < exr->part_count; part++) {
        const EXRHeader *header = exr->parts[part];
        const int64_t width = (int64_t)header->data_window.max_x - header->data_window.min_x + 1,
                      height = (int64_t)header->data_window.max_y - header->data_window.min_y + 1;
        char *problem = size_problem(width, height);
        if (problem)
            return problem;
        for (int i = 0; i < header->num_channels; i++) {
            const EXRChannelInfo *channel = &header->channels[i];
            if (channel->x_sampling != 1 || channel->y_sampling != 1)
                return text_of("channel %s is subsampled; save it at full size", channel->name);
            decoded += width * height * (channel->pixel_type == TINYEXR_PIXELTYPE_HALF ? 2 : 4);
        }
    }
    if (decoded > (int64_t)LARGEST_GIB << 30)
        return text_of("its channels take %.1f GiB; the limit is %d", (double)decoded / (1 << 30),
                       LARGEST_GIB);
    return NULL;
}

static char *index_tiles(exr_file *exr) {
    const size_t width = (size_t)exr->header->tile_size_x,
                 height = (size_t)exr->header->tile_size_y;
    const size_t down = (exr->size.height + height - 1) / height;
    exr->tiles_across = (exr->size.width + width - 1) / width;
    exr->tiles = allocate(exr->tiles_across * down, sizeof(EXRTile *));
    size_t found = 0;
    for (int i = 0; i < exr->image->num_tiles; i++) {
        const EXRTile *tile = &exr->image->tiles[i];
        const size_t x = (size_t)tile->offset_x, y = (size_t)tile->offset_y;
        if (x < exr->tiles_across && y < down && !exr->tiles[y * exr->tiles_across + x]) {
            exr->tiles[y * exr->tiles_across + x] = tile;
            found++;
        }
    }
    return found == exr->tiles_across * down ? NULL : damage("a tile is missing");
}

static char *decode(exr_file *exr, const unsigned char *bytes, size_t size) {
    exr->header = exr->parts[exr->layer.part];
    for (size_t axis = 0; axis < 3; axis++)
        if (exr->layer.channels[axis] >= 0 &&
            exr->header->pixel_types[exr->layer.channels[axis]] == TINYEXR_PIXELTYPE_UINT)
            return text_of("layer %s holds integers, not halves or floats", exr->layer.name);
    /* The order of rows in the file says nothing of the picture, but tinyexr would flip it. */
    for (int part = 0; part < exr->part_count; part++)
        exr->parts[part]->line_order = 0;

    EXRImage *images = allocate((size_t)exr->part_count, sizeof *images);
    const char *error = NULL;
    exr->image = &images[exr->layer.part];
    if (exr->header->multipart
            ? LoadEXRMultipartImageFromMemory(images, (const EXRHeader **)exr->parts,
                                              (unsigned)exr->part_count, bytes, size, &error)
            : LoadEXRImageFromMemory(images, exr->header, bytes, size, &error))
        return damage(error);
    exr->size = (image_size){(uint32_t)exr->image->width, (uint32_t)exr->image->height};
    return exr->header->tiled ? index_tiles(exr) : NULL;
}

static map_colour texel_at(const exr_file *exr, size_t x, size_t y) {
    unsigned char *const *planes = exr->image->images;
    size_t index = y * exr->size.width + x;
    if (exr->tiles) {
        const size_t width = (size_t)exr->header->tile_size_x,
                     height = (size_t)exr->header->tile_size_y;
        planes = exr->tiles[y / height * exr->tiles_across + x / width]->images;
        index = y % height * width + x % width;
    }
    float values[4] = {0, 0, 0, 1};
    for (size_t k = 0; k < 4; k++) {
        const int channel = exr->layer.channels[k];
        if (channel >= 0)
            values[k] = exr->header->pixel_types[channel] == TINYEXR_PIXELTYPE_HALF
                            ? from_half(((const uint16_t *)planes[channel])[index])
                            : ((const float *)planes[channel])[index];
    }
    return (map_colour){values[0], values[1], values[2], values[3]};
}

static map_colour widened(map_colour c) {
    return (map_colour){2 * c.red - 1, 2 * c.green - 1, 2 * c.blue - 1, 2 * c.alpha - 1};
}

/* 1 at unit length, falling to 0 a fifth away from it. Where z is rebuilt any length is right, and
 * a flatter map is the likelier one. */
static float likelihood(map_colour c, channels layout) {
    const normal n = normal_of_colour(c, layout);
    const float nearness = 1 - 2.5f * fabsf(n.x * n.x + n.y * n.y + n.z * n.z - 1);
    return layout > CHANNELS_RGB ? n.z : nearness > 0 ? nearness : 0;
}

/* Renderers store normals as they are, and bakers as n / 2 + 1 / 2. No attribute tells which. */
static bool looks_unsigned(const exr_file *exr, channels layout) {
    double balance = 0;
    for (size_t y = 0; y < exr->size.height; y++)
        for (size_t x = 0; x < exr->size.width; x++) {
            const map_colour c = texel_at(exr, x, y);
            const normal n = normal_of_colour(c, layout);
            if (fminf(n.x, fminf(n.y, n.z)) < -0.25f)
                return false;
            balance += likelihood(widened(c), layout) - likelihood(c, layout);
        }
    return balance > 0;
}

static char *send_layer(const exr_file *exr, const normal_source *source, const sink *to) {
    const bool is_unsigned =
        source->range ? source->range == RANGE_UNSIGNED : looks_unsigned(exr, source->channels);
    if (is_unsigned && !source->range)
        warn_about(source->path, "reading values from 0 to 1 as -1 to 1, which makes them more "
                                 "like normals; --range signed or unsigned settles it");
    map_reader map = begin_map(source, exr->size, to);
    map_colour run[LONGEST_RUN];
    for (size_t y = 0; y < exr->size.height; y++) {
        for (size_t x = 0, count; x < exr->size.width; x += count) {
            count = next_run(exr->size.width - x);
            for (size_t i = 0; i < count; i++)
                run[i] = is_unsigned ? widened(texel_at(exr, x + i, y)) : texel_at(exr, x + i, y);
            take_colours(&map, run, count);
        }
    }
    return end_map(&map);
}

static char *read_in_child(const normal_source *source, file_contents file, const sink *to) {
    const unsigned char *bytes = (const unsigned char *)file.bytes;
    static exr_file exr;
    char *problem = read_headers(&exr, bytes, file.size);
    if (!problem)
        problem = find_layer(&exr.layer, exr.parts, exr.part_count, source);
    if (!problem)
        problem = check_parts(&exr);
    if (!problem)
        problem = decode(&exr, bytes, file.size);
    return problem ? problem : send_layer(&exr, source, to);
}

void read_exr(const normal_source *source, const sink *to) {
    /* Long, because a small file may hold a vast flat image. */
    const double seconds = 600;
    read_isolated(&(risky_reader){"tinyexr", LARGEST_GIB, seconds, read_in_child}, source, to);
}
#else
void read_exr(const normal_source *source, const sink *to) {
    (void)to;
    refuse_without(source->path, "tinyexr", "EXR images");
}
#endif
