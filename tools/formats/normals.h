/* Reading the normals of any input: a mesh, a PNG or EXR map, raw floats or text. They come as
 * stored, so they may be zero, NaN or of any length. A file that is bad, or has none, stops the
 * command, perhaps after some were sent. */
#ifndef NORMPACK_FORMATS_NORMALS_H
#define NORMPACK_FORMATS_NORMALS_H

#include "formats.h"

typedef struct {
    const char *path;  /* "-" is text on the standard input */
    const char *layer; /* of an EXR; NULL finds it */
    const char *range; /* of an EXR's values: "signed" or "unsigned"; NULL finds it */
    uint32_t width;    /* makes an image of a raw file; normally 0 */
} normal_source;

/* For the flags of a command that fills in `layer` and `range`. Messages name them. */
#define LAYER_FLAG                                                                                 \
    { .name = "layer", .value = "NAME", .help = "the layer of an EXR that holds the normals" }
#define RANGE_FLAG                                                                                 \
    {                                                                                              \
        .name = "range", .value = "RANGE",                                                         \
        .help = "an EXR's values: signed (-1 to 1) or unsigned (0 to 1)"                           \
    }

void read_normals(const normal_source *source, const sink *to);

typedef struct {
    normal *normals; /* to free */
    size_t count;    /* at least 1 */
    image_size size;
} normal_set;

/* All at once, at 12 bytes each. */
normal_set load_normals(const normal_source *source);

#endif
