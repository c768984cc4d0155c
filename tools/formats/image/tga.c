/* Truevision TGA. stb_image reads it too, but takes a cut file for a whole one, and ignores both a
 * palette's first index and the right-to-left flag. */
#include "image.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 18, LARGEST_GIB = 4 };
enum { INDEXED = 1, COLOUR = 2, GREY = 3, HAS_RUNS = 8 };
enum { RIGHT_TO_LEFT = 0x10, TOP_FIRST = 0x20 };

typedef struct {
    const char *path;
    FILE *file;
    image_size size;
    unsigned kind, bits;
    uint32_t *palette;
    size_t first_index, palette_size;
} tga_file;

static uint32_t little_16(const uint8_t *at) { return at[0] | (uint32_t)at[1] << 8; }
static size_t bytes_of(unsigned bits) { return (bits + 7) / 8; }
static bool is_colour_depth(unsigned bits) {
    return bits == 15 || (bits && bits <= 32 && bits % 8 == 0);
}

static void read_bytes(const tga_file *tga, void *into, size_t size) {
    if (fread(into, 1, size, tga->file) == size)
        return;
    close_input(tga->file, tga->path);
    refuse(tga->path, "the TGA is truncated");
}

static uint32_t rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return red | green << 8 | blue << 16 | alpha << 24;
}

static inline uint32_t colour_at(const uint8_t *at, unsigned bits, bool is_grey) {
    if (bits >= 24)
        return rgba(at[2], at[1], at[0], bits == 32 ? at[3] : 255);
    if (is_grey || bits == 8)
        return rgba(at[0], at[0], at[0], bits == 16 ? at[1] : 255);
    const uint32_t fives = little_16(at);
    return rgba((fives >> 10 & 31) * 255 / 31, (fives >> 5 & 31) * 255 / 31,
                (fives & 31) * 255 / 31, 255);
}

static uint32_t texel_at(const tga_file *tga, const uint8_t *at) {
    if (tga->kind != INDEXED)
        return colour_at(at, tga->bits, tga->kind == GREY);
    const size_t index = (tga->bits == 8 ? *at : little_16(at)) - tga->first_index;
    if (index >= tga->palette_size)
        refuse(tga->path, "the TGA is damaged: a texel is outside its palette");
    return tga->palette[index];
}

static void read_palette(tga_file *tga, const uint8_t *header) {
    tga->first_index = little_16(header + 3);
    tga->palette_size = header[1] ? little_16(header + 5) : 0;
    tga->palette = allocate(tga->palette_size + 1, sizeof *tga->palette);
    for (size_t i = 0; i < tga->palette_size; i++) {
        uint8_t entry[4];
        read_bytes(tga, entry, bytes_of(header[7]));
        tga->palette[i] = colour_at(entry, header[7], false);
    }
}

/* Runs may cross rows, so the whole image is expanded at once. */
static uint8_t *expand_runs(const tga_file *tga) {
    const size_t step = bytes_of(tga->bits), total = step * tga->size.width * tga->size.height;
    uint8_t *image = allocate(total + 128 * step, 1), head;
    for (size_t at = 0, size; at < total; at += size) {
        read_bytes(tga, &head, 1);
        size = step * ((head & 127u) + 1);
        const size_t stored = head & 128 ? step : size;
        read_bytes(tga, image + at, stored);
        for (size_t i = at + stored; i < at + size; i++)
            image[i] = image[i - step];
    }
    return image;
}

static void send_rows(const tga_file *tga, const uint8_t *header, const image_sink *to) {
    const size_t width = tga->size.width, step = bytes_of(tga->bits), row_size = width * step;
    const off_t start = ftello(tga->file);
    const bool has_runs = header[2] & HAS_RUNS, is_mirrored = header[17] & RIGHT_TO_LEFT;
    if ((uint64_t)(size_of_input(tga->file) - start) <
        row_size * tga->size.height / (has_runs ? 128 : 1))
        refuse(tga->path, "the TGA is truncated");
    uint8_t *stored = has_runs ? expand_runs(tga) : allocate(row_size, 1);
    uint32_t *texels = allocate(width, sizeof *texels);
    to->begin(to->context, (image_header){tga->size, .samples = SAMPLES_8});
    for (size_t y = 0; y < tga->size.height; y++) {
        const size_t place = row_size * (header[17] & TOP_FIRST ? y : tga->size.height - 1 - y);
        const uint8_t *row = stored + (has_runs ? place : 0);
        if (!has_runs) {
            fseeko(tga->file, start + (off_t)place, SEEK_SET);
            read_bytes(tga, stored, row_size);
        }
        if (tga->bits == 24 && !is_mirrored) /* the usual kind, with no test a texel */
            for (size_t x = 0; x < width; x++)
                texels[x] = colour_at(row + 3 * x, 24, false);
        else
            for (size_t x = 0; x < width; x++)
                texels[is_mirrored ? width - 1 - x : x] = texel_at(tga, row + step * x);
        send_texels(to, texels, width, SAMPLES_8);
    }
    free(texels);
    free(stored);
}

void read_tga(const normal_source *source, const image_sink *to) {
    tga_file tga = {.path = source->path, .file = open_input(source->path)};
    uint8_t header[HEADER_SIZE], name[UINT8_MAX];
    require_size(tga.file, tga.path, LARGEST_GIB);
    read_bytes(&tga, header, sizeof header);
    tga.kind = header[2] & ~(unsigned)HAS_RUNS;
    tga.size = (image_size){little_16(header + 12), little_16(header + 14)};
    tga.bits = header[16];
    if (header[1] > 1 || tga.kind < INDEXED || tga.kind > GREY || !is_colour_depth(tga.bits) ||
        (header[1] && !is_colour_depth(header[7])) || (tga.kind == INDEXED && tga.bits > 16))
        refuse(tga.path, "it is not a TGA image, whatever its name");
    refuse_for(tga.path, size_problem(tga.size.width, tga.size.height));
    read_bytes(&tga, name, header[0]);
    read_palette(&tga, header);
    send_rows(&tga, header, to);
    free(tga.palette);
    close_input(tga.file, tga.path);
}
