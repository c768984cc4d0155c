#include "map.h"

#ifdef HAVE_TINYEXR
#include <stdlib.h>

#include <tinyexr.h>

static void begin_exr(writer *file) {
    file->state = allocate((size_t)file->size.width * file->size.height, sizeof(normal));
}

static void add_to_planes(writer *file, const void *items, size_t count) {
    const normal *normals = items;
    const size_t plane = (size_t)file->size.width * file->size.height;
    float *at = (float *)file->state + file->written;
    for (size_t i = 0; i < count; i++, at++) {
        at[0] = normals[i].x;
        at[plane] = normals[i].y;
        at[2 * plane] = normals[i].z;
    }
}

static void write_planes(output *out, float *planes, image_size size) {
    const size_t count = (size_t)size.width * size.height;
    /* The format wants channels in alphabetical order. */
    EXRChannelInfo names[] = {{.name = "B"}, {.name = "G"}, {.name = "R"}};
    unsigned char *images[] = {(unsigned char *)(planes + 2 * count),
                               (unsigned char *)(planes + count), (unsigned char *)planes};
    int types[] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    const EXRHeader header = {.channels = names,
                              .num_channels = 3,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    const EXRImage image = {
        .images = images, .num_channels = 3, .width = (int)size.width, .height = (int)size.height};
    unsigned char *bytes = NULL;
    const char *error = NULL;
    const size_t length = SaveEXRImageToMemory(&image, &header, &bytes, &error);
    if (!length || !bytes)
        stop("cannot make an EXR: %s", error ? error : "out of memory");
    write_output(out, bytes, length);
    free(bytes);
}

static void end_exr(writer *file, bool keep) {
    if (keep)
        write_planes(file->out, file->state, file->size);
    free(file->state);
}

const item_writer exr_writer = {true, begin_exr, add_to_planes, end_exr};
#else
static void begin_exr(writer *file) { refuse_without(file->path, "tinyexr", "EXR images"); }

const item_writer exr_writer = {.begin = begin_exr};
#endif
