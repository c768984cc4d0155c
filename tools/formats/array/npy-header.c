#include "npy-header.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum { LONGEST_HEADER = 1 << 16, LARGEST_FORTRAN_GIB = 16 };

/* What follows a key of the header's dictionary. */
static const char *value_of(const char *header, const char *key, const char *path) {
    const char *at = strstr(header, key);
    if (!at || !(at = strchr(at, ':')))
        refuse(path, "the array is damaged: its header has no %s", key);
    return at + 1 + strspn(at + 1, " '\"");
}

static scalar_type type_of(const char *text) {
    static const char kinds[] = {[SIGNED] = 'i', [UNSIGNED] = 'u', [FLOATING] = 'f'};
    const char *kind = *text && strchr("<>=|", *text) ? memchr(kinds, text[1], sizeof kinds) : NULL;
    const size_t size = kind ? strtoul(text + 2, NULL, 10) : 0;
    if (size != 2 && size != 4 && size != 8 &&
        size != (kind && *kind == 'f' ? sizeof(long double) : 1))
        return (scalar_type){0};
    return (scalar_type){(uint8_t)(kind - kinds), (uint8_t)size, *text == '>'};
}

static void read_exactly(void *into, size_t size, FILE *file, const char *path) {
    if (fread(into, 1, size, file) == size)
        return;
    close_input(file, path);
    refuse(path, "the array is truncated");
}

npy_header read_npy_header(FILE *file, const char *path) {
    char text[LONGEST_HEADER];
    read_exactly(text, 8, file, path);
    if (memcmp(text, MAGIC, 6) != 0)
        refuse(path, "it is not a NumPy array, whatever its name");
    uint32_t length = 0;
    read_exactly(&length, text[6] == 1 ? 2 : 4, file, path);
    if (length >= sizeof text)
        refuse(path, "the array is damaged: its header has %u bytes", length);
    read_exactly(text, length, file, path);
    text[length] = '\0';

    const char *type = value_of(text, "descr", path), *at = value_of(text, "shape", path);
    npy_header found = {.type = type_of(type),
                        .is_fortran = *value_of(text, "fortran_order", path) == 'T'};
    snprintf(found.type_name, sizeof found.type_name, "%.*s", (int)strcspn(type, "'\""), type);
    snprintf(found.shape, sizeof found.shape, "%.*s)", (int)strcspn(at, ")"), at);
    for (char *end; found.rank < MOST_AXES && *(at += strspn(at, "(, L")) >= '0' && *at <= '9';
         at = end)
        found.sides[found.rank++] = strtoll(at, &end, 10);
    if (found.rank < MOST_AXES && *at != ')')
        refuse(path, "the array is damaged: its shape is %s", found.shape);
    return found;
}

image_size npy_image_size(const npy_header *header, size_t axes, const char *path) {
    if (axes < 2)
        return (image_size){0, 0};
    refuse_for(path, size_problem(header->sides[1], header->sides[0]));
    return (image_size){(uint32_t)header->sides[1], (uint32_t)header->sides[0]};
}

void read_npy_items(FILE *file, const char *path, const npy_header *header, size_t axes,
                    npy_handler *handle, void *context) {
    const uint64_t height = axes ? (uint64_t)header->sides[0] : 1;
    const uint64_t width = axes > 1 ? (uint64_t)header->sides[1] : 1, total = height * width;
    const size_t numbers = header->rank > axes ? (size_t)header->sides[axes] : 1;
    const size_t size = header->type.size, item = numbers * size;
    if (header->is_fortran && total > ((uint64_t)LARGEST_FORTRAN_GIB << 30) / item)
        refuse(path, "in Fortran order the limit is %d GiB; save it in C order",
               LARGEST_FORTRAN_GIB);
    uint8_t *whole = header->is_fortran ? allocate(total, item) : NULL;
    if (whole)
        read_exactly(whole, total * item, file, path);
    uint8_t *run = allocate(LONGEST_RUN, item);
    for (uint64_t done = 0, count; done < total; done += count) {
        count = next_run(total - done);
        if (!whole)
            read_exactly(run, count * item, file, path);
        /* Fortran's order has all the x first, and an image's column by column. */
        for (size_t i = 0; whole && i < count * numbers; i++) {
            const uint64_t at = done + i / numbers;
            memcpy(run + i * size,
                   whole + size * (i % numbers * total + at % width * height + at / width), size);
        }
        handle(context, run, count);
    }
    if (getc(file) != EOF)
        refuse(path, "it has more bytes than its header declares; save one array in a file");
    free(run);
    free(whole);
    close_input(file, path);
}

typedef struct {
    const char *type;
    size_t numbers;
} item_type;

enum { HEADER_SIZE = 128 };

/* Of one length whatever the shape, so that a stream's can be mended when its count is known. */
static void put_header(const writer *file, void (*put)(output *, const void *, size_t)) {
    const item_type *item = file->state;
    char *shape = file->size.width ? text_of("%u, %u", file->size.height, file->size.width)
                                   : text_of("%" PRIu64, file->written);
    char *fields = text_of("{'descr': '%s', 'fortran_order': False, 'shape': (%s, %.0zu), }",
                           item->type, shape, item->numbers);
    char header[HEADER_SIZE + 1];
    snprintf(header, sizeof header, MAGIC "\1%c%c%c%-117.117s\n", 0, 118, 0, fields);
    free(fields);
    free(shape);
    put(file->out, header, HEADER_SIZE);
}

void begin_npy(writer *file, const char *type, size_t numbers) {
    item_type *item = file->state = allocate(1, sizeof *item);
    *item = (item_type){type, numbers};
    put_header(file, write_output);
}

void end_npy(writer *file, bool keep) {
    if (keep && !file->size.width)
        put_header(file, rewrite_start);
    free(file->state);
}
