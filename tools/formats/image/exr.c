#include "map.h"

#ifdef HAVE_OPENEXR
#include <stdlib.h>
#include <string.h>

#include "exr-layer.h"
#include "judge.h"

/* No compression takes more rows at once. */
enum { LARGEST_GIB = 16, BAND_HEIGHT = 256 };

static char *problem_of(const char *error) {
    if (strstr(error, "not an image file"))
        return text_of("it is not an EXR image, whatever its name");
    if (strcasestr(error, "unknown compression"))
        return text_of("this build's OpenEXR lacks its compression; save it with ZIP");
    return text_of("the EXR is truncated or damaged: %s", error);
}

static char *layer_problem(const exr_layer *layer) {
    for (size_t k = 0; k < TEXEL_SAMPLES; k++) {
        const exr_channel *channel = layer->channels[k];
        if (channel && channel->is_deep)
            return text_of("it is a deep EXR; flatten it first");
        if (channel && channel->is_subsampled)
            return text_of("channel %s is subsampled; save it at full size", channel->name);
        if (channel && channel->is_integer && k != ALPHA)
            return text_of("layer %s holds integers, not halves or floats", layer->name);
    }
    return size_problem(layer->channels[RED]->width, layer->channels[RED]->height);
}

/* Renderers store normals from -1 to 1 and bakers from 0 to 1, and the file does not say which. A
 * few rows tell; if they do not, the whole map is judged later. */
static map_range find_range(const exr_layer *layer, const normal_source *source, float *rows) {
    enum { MOST_ROWS = 8 };
    const int64_t width = layer->channels[RED]->width, height = layer->channels[RED]->height;
    const int64_t count = height < MOST_ROWS ? height : MOST_ROWS;
    for (int64_t i = 0; i < count; i++)
        if (read_exr_rows(layer->channels, (int)((2 * i + 1) * height / (2 * count)), 1,
                          rows + TEXEL_SAMPLES * width * i))
            return RANGE_UNSTATED;
    const map_sample sample = {(void *)rows, (size_t)(width * count), true};
    return is_surely_unsigned(&sample, source) ? RANGE_UNSIGNED : RANGE_UNSTATED;
}

static char *send_layer(const exr_layer *layer, const normal_source *source, const image_sink *to) {
    const int width = (int)layer->channels[RED]->width, height = (int)layer->channels[RED]->height;
    const size_t room = (size_t)width * (size_t)(height < BAND_HEIGHT ? height : BAND_HEIGHT);
    float *band = allocate(room, texel_size(SAMPLES_FLOAT));
    for (size_t i = 0; i < room; i++)
        band[TEXEL_SAMPLES * i + ALPHA] = 1;
    to->begin(to->context,
              (image_header){{(uint32_t)width, (uint32_t)height},
                             SAMPLES_FLOAT,
                             source->range ? source->range : find_range(layer, source, band)});
    const char *error = NULL;
    for (int top = 0; top < height && !error; top += BAND_HEIGHT) {
        const int rows = height - top < BAND_HEIGHT ? height - top : BAND_HEIGHT;
        error = read_exr_rows(layer->channels, top, rows, band);
        if (!error)
            send_texels(to, band, (size_t)width * (size_t)rows, SAMPLES_FLOAT);
    }
    free(band);
    return error ? problem_of(error) : NULL;
}

static char *decode(const normal_source *source, const image_sink *to) {
    const exr_channel *all;
    size_t count;
    const char *error = open_exr(source->path, &all, &count);
    if (error)
        return problem_of(error);
    exr_layer layer;
    char *problem = find_layer(&layer, all, count, source);
    if (problem || (problem = layer_problem(&layer)))
        return problem;
    return send_layer(&layer, source, to);
}

void read_exr(const normal_source *source, const image_sink *to) {
    read_image_in_child(&(risky_image_reader){"OpenEXR", LARGEST_GIB, decode}, source, to);
}

typedef struct {
    exr_maker *maker;
    normal row[];
} exr_rows;

static void check(const char *error) {
    if (error)
        stop("cannot make an EXR: %s", error);
}

static void begin_rows(writer *file) {
    exr_rows *rows = file->state = allocate(1, sizeof *rows + file->size.width * sizeof(normal));
    check(begin_exr(&rows->maker, (int)file->size.width, (int)file->size.height));
}

static void add_normals(writer *file, const void *items, size_t count) {
    exr_rows *rows = file->state;
    for (size_t i = 0, x = file->written % file->size.width; i < count; i++) {
        rows->row[x++] = ((const normal *)items)[i];
        if (x == file->size.width) {
            check(add_exr_row(rows->maker, &rows->row->x));
            x = 0;
        }
    }
}

static void write_bytes(void *out, const void *bytes, size_t size) {
    write_output(out, bytes, size);
}

static void end_rows(writer *file, bool keep) {
    exr_rows *rows = file->state;
    end_exr(rows->maker, keep ? write_bytes : NULL, file->out);
    free(rows);
}

const item_writer exr_writer = {true, begin_rows, add_normals, end_rows};
#else
void read_exr(const normal_source *source, const image_sink *to) {
    (void)to;
    refuse_without(source->path, "OpenEXR", "EXR images");
}

static void begin_rows(writer *file) { refuse_without(file->path, "OpenEXR", "EXR images"); }

const item_writer exr_writer = {.begin = begin_rows};
#endif
