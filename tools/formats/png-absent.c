/* png.h in a build without libspng. Nothing opens, so nothing else is ever called. */
#include "png.h"

#include <stdlib.h>

static _Noreturn void absent(const char *path) { refuse_without(path, "libspng", "PNG images"); }

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
void save_png(const char *path, const uint8_t *pixels, image_size size, unsigned channels) {
    absent(path);
}
void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels) {
    absent("the output");
}
png_reader *open_png(const char *path) { absent(path); }
png_writer *start_png(output *out, image_size size, unsigned depth, const char *spec) {
    absent("the output");
}

unsigned png_depth(const png_reader *png) { abort(); }
void read_texels(png_reader *png, const sink *to) { abort(); }
const char *png_spec(png_reader *png) { abort(); }
void close_png(png_reader *png) { abort(); }
void write_texels(png_writer *png, const texel *texels, size_t count) { abort(); }
void free_png_writer(png_writer *png) { abort(); }
/* NOLINTEND(misc-unused-parameters) */
