#include "npy.h"

#include "npy-header.h"
#include "raw.h"
#include <tools/formats/image/judge.h>
#include <tools/formats/image/map.h>

typedef struct {
    const normal_source *source;
    const sink *to;
    scalar_type type;
    image_sink map; /* of an image */
} float_reader;

static void check_header(const npy_header *header, size_t floats, const char *path) {
    if (!header->type.size || header->type.kind != FLOATING)
        refuse(path,
               "its type is %s, and normals are floats. If it holds codes, unpack reads it; if "
               "pixels, save array / 255 and give --range unsigned",
               header->type_name);
    const size_t rank = header->rank, last = rank ? (size_t)header->sides[rank - 1] : 0;
    if (!rank || rank > 3 || last != floats || !header->sides[0])
        refuse(path, "its shape is %s, and %s are (N, %zu) or (H, W, %zu)%s", header->shape,
               floats == NORMAL_FLOATS ? "normals" : "frames", floats, floats,
               last == FRAME_FLOATS && floats == NORMAL_FLOATS ? "; frames need --tangent-bits"
               : rank > 1 && (size_t)header->sides[0] == floats
                   ? "; move the axis of x, y and z last"
                   : "");
}

static void take_floats(void *context, const uint8_t *numbers, size_t count) {
    const float_reader *reading = context;
    const size_t floats = reading->source->floats;
    float run[FRAME_FLOATS * LONGEST_RUN];
    for (float *item = run; item < run + floats * count; item += floats) {
        for (size_t k = 0; k < floats; k++, numbers += reading->type.size)
            item[k] = (float)scalar_at(numbers, reading->type);
        if (floats == NORMAL_FLOATS && reading->source->channels == CHANNELS_RG)
            item[2] = rebuilt_z(item[0], item[1]);
    }
    reading->to->take(reading->to->context, run, count);
}

static void take_texels(void *context, const uint8_t *numbers, size_t count) {
    const float_reader *reading = context;
    float run[LONGEST_RUN][TEXEL_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < ALPHA; k++, numbers += reading->type.size)
            run[i][k] = (float)scalar_at(numbers, reading->type);
        run[i][ALPHA] = 1;
    }
    send_texels(&reading->map, run, count, SAMPLES_FLOAT);
}

void read_npy(const normal_source *source, const sink *to) {
    const char *path = source->path;
    FILE *file = open_input(path);
    const npy_header header = read_npy_header(file, path);
    check_header(&header, source->floats, path);
    if (source->channels > CHANNELS_RG)
        refuse(path, NO_ALPHA_PROBLEM);
    const image_size size = npy_image_size(&header, header.rank - 1, path);
    float_reader reading = {.source = source, .to = to, .type = header.type};
    if (size.width && source->floats == NORMAL_FLOATS) {
        reading.map = open_map(source, to);
        reading.map.begin(reading.map.context, (image_header){size, .samples = SAMPLES_FLOAT});
        read_npy_items(file, path, &header, 2, take_texels, &reading);
        close_map(&reading.map);
        return;
    }
    if (source->gamma || source->background || (source->channels == CHANNELS_RG && source->range))
        refuse(path, "those flags are for an image, of shape (H, W, 3)");
    to->begin(to->context, size);
    read_npy_items(file, path, &header, header.rank - 1, take_floats, &reading);
}

static void begin_floats(writer *file) { begin_npy(file, "<f4", file->item_size / sizeof(float)); }

const item_writer npy_writer = {false, begin_floats, write_raw, end_npy};
