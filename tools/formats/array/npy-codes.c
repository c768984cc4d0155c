#include "npy.h"

#include "npy-header.h"
#include "raw.h"

typedef struct {
    const code_source *source;
    const sink *to;
    scalar_type type;
} integer_reader;

static void take_integers(void *context, const uint8_t *numbers, size_t count) {
    const integer_reader *reading = context;
    const size_t size = reading->source->code_size;
    const uint32_t largest = UINT32_MAX >> (32 - 8 * size);
    uint8_t run[sizeof(uint32_t) * LONGEST_RUN];
    for (size_t i = 0; i < count; i++) {
        const double number = scalar_at(numbers + i * reading->type.size, reading->type);
        if (number < 0 || number > largest)
            refuse(reading->source->path, "it holds %.0f, but the codes of %s run from 0 to %u",
                   number, npk_codec_spec(reading->source->codec), largest);
        memcpy(run + i * size, &(uint32_t){(uint32_t)number}, size);
    }
    reading->to->take(reading->to->context, run, count);
}

void read_npy_codes(const code_source *source, const sink *to) {
    const char *path = source->path;
    FILE *file = open_input(path);
    npy_header header = read_npy_header(file, path);
    if (header.type.kind == FLOATING || header.type.size < source->code_size)
        refuse(path, "its type is %s, but the codes of %s are integers of %zu bytes%s",
               header.type_name, npk_codec_spec(source->codec), source->code_size,
               header.type.kind == FLOATING ? "; if it holds normals, pack reads it" : "");
    if (header.rank > 2 || (header.rank && !header.sides[0]))
        refuse(path, "its shape is %s, and codes are (N,) or (H, W)", header.shape);
    /* Libraries without unsigned types keep the same bits in a signed one. */
    if (header.type.size == source->code_size)
        header.type.kind = UNSIGNED;
    to->begin(to->context, npy_image_size(&header, header.rank, path));
    read_npy_items(file, path, &header, header.rank, take_integers,
                   &(integer_reader){source, to, header.type});
}

static void begin_integers(writer *file) {
    begin_npy(file, file->item_size == 1 ? "|u1" : file->item_size == 2 ? "<u2" : "<u4", 0);
}

static void write_integers(writer *file, const void *items, size_t count) {
    if (file->item_size != 3) {
        write_raw(file, items, count);
        return;
    }
    uint32_t widened[LONGEST_RUN] = {0};
    for (size_t i = 0; i < count; i++)
        memcpy(&widened[i], (const char *)items + 3 * i, 3);
    write_output(file->out, widened, count * sizeof *widened);
}

const item_writer npy_code_writer = {false, begin_integers, write_integers, end_npy};
