/* PNG files, as plain samples: no gamma, profile or alpha is ever applied. Without libspng
 * (HAVE_SPNG), each of these stops and says so. */
#ifndef NORMPACK_FORMATS_PNG_H
#define NORMPACK_FORMATS_PNG_H

#include "formats.h"
#include "output.h"

/* `pixels` are rows from the top, of 3 (RGB) or 4 (RGBA) bytes each. */
void save_png(const char *path, const uint8_t *pixels, image_size size, unsigned channels);
/* The same file in memory, to free. */
void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels);

/* The keyword of the text chunk that holds a baked map's canonical spec. */
#define SPEC_KEYWORD "normpack"

/* Samples run to 255 in a file of depth 8, and to 65535 in one of depth 16. */
typedef struct {
    uint16_t red, green, blue;
} texel;

typedef struct png_reader png_reader;

/* Refuses greyscale and oversized images. */
png_reader *open_png(const char *path);
unsigned png_depth(const png_reader *png);
/* Sends texels, and checks the file to its end. `to` may be NULL. */
void read_texels(png_reader *png, const sink *to);
/* The spec chunk's text, or NULL. One after the image shows only once the texels are read. */
const char *png_spec(png_reader *png);
void close_png(png_reader *png);

typedef struct png_writer png_writer;

/* An RGB image. `spec` may be NULL. The last texel ends the file. */
png_writer *start_png(output *out, image_size size, unsigned depth, const char *spec);
void write_texels(png_writer *png, const texel *texels, size_t count);
void free_png_writer(png_writer *png);

#endif
