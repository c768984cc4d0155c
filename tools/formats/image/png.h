/* PNG files, as plain samples: no gamma or profile is ever applied. Without libspng and libdeflate
 * (HAVE_SPNG), each of these stops and says so. */
#ifndef NORMPACK_FORMATS_PNG_H
#define NORMPACK_FORMATS_PNG_H

#include <tools/formats/io/writer.h>

/* `pixels` are rows from the top, of 3 (RGB) or 4 (RGBA) bytes each. Commits `out`. */
void save_png(output *out, const uint8_t *pixels, image_size size, unsigned channels);
/* The same file in memory, to free. */
void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels);

/* The keyword of the text chunk that holds a baked map's canonical spec. */
#define SPEC_KEYWORD "normpack"

/* Samples run to 255 in a file of depth 8, and to 65535 in one of depth 16. */
typedef struct {
    uint16_t red, green, blue, alpha;
} texel;

typedef struct png_reader png_reader;

/* Refuses oversized images. */
png_reader *open_png(const char *path);
unsigned png_depth(const png_reader *png);
bool png_is_grey(const png_reader *png);
/* Sends texels, and checks the file to its end. `to` may be NULL. */
void read_texels(png_reader *png, const sink *to);
/* The spec chunk's text, or NULL. One after the image shows only once the texels are read. */
const char *png_spec(png_reader *png);
void close_png(png_reader *png);

/* For an item_writer: an RGB image, with the spec of the writer's codec if it has one. */
void begin_png(writer *file);
/* As the file has them: red, green and blue, each with its high byte first. */
void write_samples(writer *file, const uint8_t *samples, size_t texels);
void end_png(writer *file, bool keep);

#endif
