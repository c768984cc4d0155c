/* png.h in a build without its libraries. Nothing opens, so nothing else is ever called. */
#include "png.h"

#include <stdlib.h>

static _Noreturn void absent(const char *path) {
    refuse_without(path, "libspng or libdeflate", "PNG images");
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
void save_png(output *out, const uint8_t *pixels, image_size size, unsigned channels) {
    absent("the output");
}
void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels) {
    absent("the output");
}
png_reader *open_png(const char *path) { absent(path); }
void begin_png(writer *file) { absent(file->path); }

unsigned png_depth(const png_reader *png) { abort(); }
void read_texels(png_reader *png, const sink *to) { abort(); }
const char *png_spec(png_reader *png) { abort(); }
void close_png(png_reader *png) { abort(); }
bool png_is_grey(const png_reader *png) { abort(); }
void write_samples(writer *file, const uint8_t *samples, size_t texels) { abort(); }
void end_png(writer *file, bool keep) { abort(); }
/* NOLINTEND(misc-unused-parameters) */
