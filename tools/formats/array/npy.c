#include "npy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <tools/formats/image/map.h>
#include <tools/formats/io/scalar.h>

#define MAGIC "\x93NUMPY"

enum { LONGEST_HEADER = 1 << 16, LARGEST_FORTRAN_GIB = 16 };

typedef struct {
    scalar_type type;
    bool is_fortran;
    size_t floats; /* in an item */
    uint64_t count;
    image_size size;
} array;

/* What follows a key of the header's dictionary. */
static const char *value_of(const char *header, const char *key, const char *path) {
    const char *at = strstr(header, key);
    if (!at || !(at = strchr(at, ':')))
        refuse(path, "the array is damaged: its header has no %s", key);
    return at + 1 + strspn(at + 1, " '\"");
}

static scalar_type type_of(const char *text, const char *path) {
    const size_t size =
        *text && strchr("<>=", *text) && text[1] == 'f' ? strtoul(text + 2, NULL, 10) : 0;
    if (size != 2 && size != 4 && size != 8 && size != sizeof(long double))
        refuse(path, "its type is %.*s, and normals are floats; save array.astype('float32')",
               (int)strcspn(text, "'\""), text);
    return (scalar_type){FLOATING, (uint8_t)size, *text == '>'};
}

static void read_shape(array *into, const char *text, const char *path) {
    int64_t sides[4];
    size_t rank = 0;
    const char *at = text;
    for (char *end; rank < 4 && *(at += strspn(at, "(, L")) >= '0' && *at <= '9'; at = end)
        sides[rank++] = strtoll(at, &end, 10);
    const int64_t floats = (int64_t)into->floats, last = rank ? sides[rank - 1] : 0;
    if (*at != ')' || !rank || rank > 3 || last != floats || !sides[0])
        refuse(path, "its shape is %.*s), and %s are (N, %zu) or (H, W, %zu)%s",
               (int)strcspn(text, ")"), text, floats == 3 ? "normals" : "frames", into->floats,
               into->floats,
               last == FRAME_FLOATS && floats == 3 ? "; frames need --tangent-bits"
               : rank > 1 && sides[0] == floats    ? "; move the axis of x, y and z last"
                                                   : "");
    into->count = rank > 1 ? (uint64_t)sides[0] : 1;
    if (rank == 3) {
        refuse_for(path, size_problem(sides[1], sides[0]));
        into->size = (image_size){(uint32_t)sides[1], (uint32_t)sides[0]};
        into->count *= (uint64_t)sides[1];
    }
}

static void read_exactly(void *into, size_t size, FILE *file, const char *path) {
    if (fread(into, 1, size, file) == size)
        return;
    close_input(file, path);
    refuse(path, "the array is truncated");
}

static array read_header(FILE *file, const char *path, size_t floats) {
    char header[LONGEST_HEADER];
    read_exactly(header, 8, file, path);
    if (memcmp(header, MAGIC, 6) != 0)
        refuse(path, "it is not a NumPy array, whatever its name");
    uint32_t length = 0;
    read_exactly(&length, header[6] == 1 ? 2 : 4, file, path);
    if (length >= sizeof header)
        refuse(path, "the array is damaged: its header has %u bytes", length);
    read_exactly(header, length, file, path);
    header[length] = '\0';
    array found = {.type = type_of(value_of(header, "descr", path), path),
                   .is_fortran = *value_of(header, "fortran_order", path) == 'T',
                   .floats = floats};
    read_shape(&found, value_of(header, "shape", path), path);
    return found;
}

/* Fortran's order has all the x first, and an image's column by column. */
static uint64_t fortran_place(const array *all, uint64_t index) {
    const image_size size = all->size;
    return size.width ? index % size.width * size.height + index / size.width : index;
}

void read_npy(const normal_source *source, const sink *to) {
    const char *path = source->path;
    FILE *file = open_input(path);
    const size_t floats = source->floats;
    const array all = read_header(file, path, floats);
    const size_t size = all.type.size, plane = all.is_fortran ? all.count : 1;
    if (source->channels > CHANNELS_RG)
        refuse(path, NO_ALPHA_PROBLEM);
    if (all.is_fortran && all.count > ((uint64_t)LARGEST_FORTRAN_GIB << 30) / (floats * size))
        refuse(path, "in Fortran order the limit is %d GiB; save it in C order",
               LARGEST_FORTRAN_GIB);
    uint8_t *bytes = allocate(all.is_fortran ? all.count : LONGEST_RUN, floats * size);
    if (all.is_fortran)
        read_exactly(bytes, all.count * floats * size, file, path);

    to->begin(to->context, all.size);
    float run[FRAME_FLOATS * LONGEST_RUN];
    for (uint64_t done = 0, count; done < all.count; done += count) {
        count = next_run(all.count - done);
        if (!all.is_fortran)
            read_exactly(bytes, count * floats * size, file, path);
        for (size_t i = 0; i < count; i++) {
            const uint8_t *x =
                bytes + size * (all.is_fortran ? fortran_place(&all, done + i) : floats * i);
            float *item = run + floats * i;
            for (size_t k = 0; k < floats; k++)
                item[k] = (float)scalar_at(x + k * plane * size, all.type);
            if (source->channels == CHANNELS_RG)
                item[2] = normal_of_colour((map_colour){item[0], item[1], 0, 1}, CHANNELS_RG).z;
        }
        to->take(to->context, run, count);
    }
    if (getc(file) != EOF)
        refuse(path, "it has more bytes than its header declares; save one array in a file");
    free(bytes);
    close_input(file, path);
}

typedef struct {
    char bytes[129];
} npy_header;

/* Of one length whatever the shape, so that a stream's can be mended when its count is known. */
static npy_header header_for(const writer *file) {
    char *shape = file->size.width ? text_of("%u, %u", file->size.height, file->size.width)
                                   : text_of("%" PRIu64, file->written);
    char *fields = text_of("{'descr': '<f4', 'fortran_order': False, 'shape': (%s, %zu), }", shape,
                           file->item_size / sizeof(float));
    npy_header header;
    snprintf(header.bytes, sizeof header.bytes, MAGIC "\1%c%c%c%-117.117s\n", 0, 118, 0, fields);
    free(fields);
    free(shape);
    return header;
}

static void begin_array(writer *file) {
    write_output(file->out, header_for(file).bytes, sizeof(npy_header) - 1);
}

static void write_floats(writer *file, const void *items, size_t count) {
    write_output(file->out, items, count * file->item_size);
}

static void end_array(writer *file, bool keep) {
    if (keep && !file->size.width)
        rewrite_start(file->out, header_for(file).bytes, sizeof(npy_header) - 1);
}

const item_writer npy_writer = {false, begin_array, write_floats, end_array};
