#include "png.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <spng.h>

enum { MOST_METADATA = 256 << 20 };

typedef struct {
    const char *path;
    FILE *file;
    spng_ctx *decoder;
    struct spng_ihdr header;
} png_reader;

static void check(const png_reader *png, int error) {
    if (error == SPNG_ESIGNATURE)
        refuse(png->path, "it is not a PNG image, whatever its name");
    if (error == SPNG_IO_EOF || error == SPNG_EOF)
        refuse(png->path, "the PNG is truncated");
    if (error == SPNG_EMEM)
        stop("out of memory");
    if (error)
        refuse(png->path, "the PNG is damaged: %s", spng_strerror(error));
}

static png_reader *open_png(const char *path) {
    png_reader *png = allocate(1, sizeof *png);
    *png = (png_reader){.path = path, .file = open_input(path), .decoder = spng_ctx_new(0)};
    if (size_of_input(png->file) < 0)
        refuse(path, "this format needs a regular file");
    check(png, png->decoder ? spng_set_png_file(png->decoder, png->file) : SPNG_EMEM);
    check(png, spng_set_chunk_limits(png->decoder, MOST_METADATA, MOST_METADATA));
    check(png, spng_get_ihdr(png->decoder, &png->header));
    refuse_for(path, size_problem(png->header.width, png->header.height));
    check(png, spng_decode_chunks(png->decoder));
    return png;
}

/* libspng stops before the last chunk's checksum. */
static void read_to_end(const png_reader *png) {
    check(png, spng_decode_chunks(png->decoder));
    char end[12];
    const ssize_t size = pread(fileno(png->file), end, sizeof end, ftello(png->file) - 8);
    if (size < 0 || !memmem(end, (size_t)size, "IEND\xAE\x42\x60\x82", 8))
        check(png, SPNG_IO_EOF);
}

/* Checks the file to its end. `to` may be NULL. */
static void read_texels(png_reader *png, const image_sink *to) {
    const image_size size = {png->header.width, png->header.height};
    const bool interlaced = png->header.interlace_method;
    const sample_type samples = png->header.bit_depth == 16 ? SAMPLES_16 : SAMPLES_8;
    const int format = samples == SAMPLES_8 ? SPNG_FMT_RGBA8 : SPNG_FMT_RGBA16;
    const size_t row_size = size.width * texel_size(samples);
    if (to)
        to->begin(to->context, (image_header){size, .samples = samples});

    /* No row of an interlaced image is complete before the last pass. */
    char *rows = allocate(interlaced ? size.height : 1, row_size);
    check(png, spng_decode_image(png->decoder, rows, row_size * size.height, format,
                                 SPNG_DECODE_TRNS | (interlaced ? 0 : SPNG_DECODE_PROGRESSIVE)));
    for (size_t y = 0; y < size.height; y++) {
        const int error = interlaced ? 0 : spng_decode_row(png->decoder, rows, row_size);
        check(png, error == SPNG_EOI ? 0 : error);
        if (to)
            send_texels(to, rows + (interlaced ? y * row_size : 0), size.width, samples);
    }
    free(rows);
    read_to_end(png);
}

/* A chunk after the image, where editors may move it, shows only once the texels are read. */
static const char *png_spec(png_reader *png) {
    uint32_t count = 0;
    if (spng_get_text(png->decoder, NULL, &count) != 0)
        return NULL;
    struct spng_text *texts = allocate(count, sizeof *texts);
    check(png, spng_get_text(png->decoder, texts, &count));
    const char *spec = NULL;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(texts[i].keyword, SPEC_KEYWORD) != 0 || !texts[i].text)
            continue;
        if (spec && strcmp(spec, texts[i].text) != 0)
            refuse(png->path, "it names two codecs: %.200s and %.200s", spec, texts[i].text);
        spec = texts[i].text;
    }
    free(texts);
    return spec;
}

static void close_png(png_reader *png) {
    spng_ctx_free(png->decoder);
    close_input(png->file, png->path);
    free(png);
}

char *read_png_spec(const char *path) {
    png_reader *png = open_png(path);
    if (!png_spec(png))
        read_texels(png, NULL);
    const char *spec = png_spec(png);
    char *copy = spec ? text_of("%s", spec) : NULL;
    close_png(png);
    return copy;
}

void read_baked_png(const char *path, const image_sink *to) {
    png_reader *png = open_png(path);
    if (png->header.color_type == SPNG_COLOR_TYPE_GRAYSCALE ||
        png->header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA)
        refuse(path, "it is a greyscale image, and codes need red and green");
    read_texels(png, to);
    close_png(png);
}

static void refuse_baked(png_reader *png) {
    if (png_spec(png))
        refuse(png->path, "it holds the codes of %.200s, not normals; unpack and transcode read it",
               png_spec(png));
}

void read_png(const normal_source *source, const image_sink *to) {
    png_reader *png = open_png(source->path);
    refuse_baked(png);
    read_texels(png, to);
    refuse_baked(png);
    close_png(png);
}
