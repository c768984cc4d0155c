#include "exr.h"

#ifdef HAVE_TINYEXR
#include <stdlib.h>

#include <tinyexr.h>

void write_exr(output *out, float *planes, image_size size) {
    const size_t count = (size_t)size.width * size.height;
    /* The format wants channels in alphabetical order. */
    EXRChannelInfo channels[] = {{.name = "B"}, {.name = "G"}, {.name = "R"}};
    unsigned char *images[] = {(unsigned char *)(planes + 2 * count),
                               (unsigned char *)(planes + count), (unsigned char *)planes};
    int types[] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    const EXRHeader header = {.channels = channels,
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
#else
void write_exr(output *out, float *planes, image_size size) {
    (void)out, (void)planes, (void)size;
    refuse_without("the output", "tinyexr", "EXR images");
}
#endif
