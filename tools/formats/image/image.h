/* The one model that every reader of images fills: a size, and texels in the file's own depth. They
 * arrive in runs, so that no image need fit in memory. */
#ifndef NORMPACK_FORMATS_IMAGE_H
#define NORMPACK_FORMATS_IMAGE_H

#include <tools/formats/io/input.h>

/* Each is its size in bytes. Whole numbers are unsigned, and in the machine's byte order. */
typedef enum { SAMPLES_8 = 1, SAMPLES_16 = 2, SAMPLES_FLOAT = 4 } sample_type;

typedef struct {
    image_size size; /* of the level that the source asks for */
    sample_type samples;
    map_range range; /* of floats, if the reader has found it */
} image_header;

/* A texel is red, green, blue and alpha. Grey fills the first three, and an image without alpha is
 * opaque. */
enum { RED, GREEN, BLUE, ALPHA, TEXEL_SAMPLES };

static inline size_t texel_size(sample_type samples) { return (size_t)TEXEL_SAMPLES * samples; }

/* A reader calls `begin` once, and then send_texels, row by row from the top. */
typedef struct {
    void (*begin)(void *context, image_header header);
    void (*take)(void *context, const void *texels, size_t count); /* at most LONGEST_RUN */
    void *context;
} image_sink;

void send_texels(const image_sink *to, const void *texels, size_t count, sample_type samples);

/* Without its library, each stops and says so. */
typedef void image_reader(const normal_source *source, const image_sink *to);
image_reader read_png, read_tga, read_jpeg, read_bmp, read_psd, read_tiff, read_exr;

/* An image_reader through a library that may hang or crash on a damaged file. It runs in a child
 * process, which ends with it, and returns NULL or why it cannot read the file. */
typedef struct {
    const char *library;
    int64_t largest_gib;
    char *(*read)(const normal_source *source, const image_sink *to);
} risky_image_reader;

void read_image_in_child(const risky_image_reader *reader, const normal_source *source,
                         const image_sink *to);

#endif
