/* PNG files, as plain samples: no gamma or profile is ever applied. Without libspng, each of these
 * stops and says so. */
#ifndef NORMPACK_FORMATS_PNG_H
#define NORMPACK_FORMATS_PNG_H

#include <tools/formats/io/writer.h>

#include "image.h"

/* `pixels` are rows from the top, of 3 (RGB) or 4 (RGBA) bytes each. Commits `out`. */
void save_png(output *out, const uint8_t *pixels, image_size size, unsigned channels);
/* The same file in memory, to free. */
void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels);

/* The keyword of the text chunk that holds a baked map's canonical spec. */
#define SPEC_KEYWORD "normpack"

/* To free; NULL if it has none. */
char *read_png_spec(const char *path);
/* As read_png, for a file that holds codes. */
void read_baked_png(const char *path, const image_sink *to);

/* For an item_writer: an RGB image, with the spec of the writer's codec if it has one. */
void begin_png(writer *file);
/* Red, green and blue, of the writer's depth. */
void write_samples(writer *file, const void *samples, size_t texels);
void end_png(writer *file, bool keep);

#endif
