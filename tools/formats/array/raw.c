#include "raw.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "signature.h"
#include <tools/formats/io/list.h>

static void require_whole(const char *path, uint64_t bytes, size_t item_size, const char *items) {
    if (!bytes)
        refuse(path, "it is empty");
    if (bytes % item_size)
        refuse(path,
               "its size, %" PRIu64 " bytes, is not a multiple of the %zu bytes of %s: it is "
               "truncated, or holds something else",
               bytes, item_size, items);
}

static image_size size_as_image(const char *path, int64_t count, uint32_t width) {
    if (count < 0)
        refuse(path, "--width needs a regular file, whose size gives the height");
    if (count % width)
        refuse(path, "its %" PRId64 " texels do not fill rows of --width %u", count, width);
    refuse_for(path, size_problem(width, count / width));
    return (image_size){width, (uint32_t)(count / width)};
}

/* Whether nine in ten of the rows of `step` floats have a unit vector at `offset`. */
static bool has_unit_column(const float *floats, size_t count, size_t step, size_t offset) {
    size_t present = 0, unit = 0;
    for (size_t i = offset; i + NORMAL_FLOATS <= count; i += step) {
        const normal n = {floats[i], floats[i + 1], floats[i + 2]};
        present += has_direction(n);
        unit += is_unit(n);
    }
    return unit >= 4 && 10 * unit >= 9 * present;
}

static bool holds_unit_doubles(const float *floats, size_t count) {
    float narrowed[NORMAL_FLOATS * LONGEST_RUN / 2];
    for (size_t i = 0; i < count / 2; i++) {
        double value;
        memcpy(&value, floats + 2 * i, sizeof value);
        narrowed[i] = fabs(value) < 2 ? (float)value : 2;
    }
    return has_unit_column(narrowed, count / 2, NORMAL_FLOATS, 0);
}

/* A dump of doubles, vec4s, frames or whole vertices would be read as scrambled normals. This looks
 * at one run. */
static char *other_layout(const float *floats, size_t count) {
    enum { LONGEST_ROW = 16 };
    size_t not_unit = 0;
    for (size_t i = 0; i + NORMAL_FLOATS <= count; i += NORMAL_FLOATS) {
        const normal n = {floats[i], floats[i + 1], floats[i + 2]};
        not_unit += has_direction(n) && !is_unit(n);
    }
    if (4 * not_unit < count / NORMAL_FLOATS)
        return NULL;
    if (holds_unit_doubles(floats, count))
        return text_of("it seems to hold float64: save it as float32 or in a .npy, or give --range "
                       "signed to read it as float32");
    for (size_t step = 4; step <= LONGEST_ROW; step++)
        for (size_t offset = 0; offset + NORMAL_FLOATS <= step; offset++)
            if (has_unit_column(floats, count, step, offset))
                return text_of("its floats seem to come in rows of %zu, with a normal at %zu to "
                               "%zu: %s, or give --range signed to read them in threes",
                               step, offset + 1, offset + 3,
                               step == FRAME_FLOATS ? "give --tangent-bits for frames"
                                                    : "save those three alone");
    return NULL;
}

static void read_raw(const char *path, size_t item_size, const char *items, uint32_t width,
                     bool doubts_layout, const sink *to) {
    FILE *file = open_input(path);
    const int64_t size = size_of_input(file);
    if (size >= 0)
        require_whole(path, (uint64_t)size, item_size, items);
    to->begin(to->context,
              width ? size_as_image(path, size < 0 ? -1 : size / (int64_t)item_size, width)
                    : (image_size){0, 0});
    tangent_frame run[LONGEST_RUN]; /* no item is larger */
    uint64_t total = 0;
    for (size_t got; (got = fread(run, 1, item_size * LONGEST_RUN, file)) > 0; total += got) {
        const char *format = total ? NULL : certain_format((const char *)run, got);
        if (format)
            refuse(path, "it is %s, not raw data with no header", format);
        if (!total && doubts_layout)
            reject_for(path, other_layout(&run->n.x, got / sizeof(float)));
        if (got >= item_size)
            to->take(to->context, run, got / item_size);
    }
    close_input(file, path);
    if (size >= 0 && total != (uint64_t)size)
        refuse(path, "its size changed while it was read");
    require_whole(path, total, item_size, items);
}

void read_raw_normals(const normal_source *source, const sink *to) {
    read_raw(source->path, source->floats * sizeof(float),
             source->floats == FRAME_FLOATS ? "a frame (seven float32)"
                                            : "a normal (three float32)",
             source->width, source->floats == NORMAL_FLOATS && !source->range, to);
}

void read_raw_codes(const code_source *source, const sink *to) {
    char items[400];
    snprintf(items, sizeof items, "a %s %s",
             source->code_size == npk_codec_code_size(source->codec) ? "code of" : "frame over",
             npk_codec_spec(source->codec));
    read_raw(source->path, source->code_size, items, source->width, false, to);
}

void write_raw(writer *file, const void *items, size_t count) {
    write_output(file->out, items, count * file->item_size);
}

const item_writer raw_writer = {.write = write_raw};
