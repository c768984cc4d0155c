/* png.h in a build without libspng. */
#include "png.h"

#include "map.h"

static _Noreturn void absent(const char *path) { refuse_without(path, "libspng", "PNG images"); }

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
void save_png(output *out, const uint8_t *pixels, image_size size, unsigned channels) {
    absent("the output");
}
void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels) {
    absent("the output");
}
char *read_png_spec(const char *path) { absent(path); }
void read_png(const normal_source *source, const image_sink *to) { absent(source->path); }
void read_baked_png(const char *path, const image_sink *to) { absent(path); }
void begin_png(writer *file) { absent(file->path); }
void write_samples(writer *file, const void *samples, size_t texels) { absent(file->path); }
void end_png(writer *file, bool keep) { absent(file->path); }
/* NOLINTEND(misc-unused-parameters) */

const item_writer png_map_writer = {.begin = begin_png};
