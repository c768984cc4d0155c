#include "png.h"

#include <stdlib.h>
#include <string.h>

#include <spng.h>

#include "map.h"

static void check(int error) {
    if (error && error != SPNG_EOI)
        stop("cannot make a PNG: %s", spng_strerror(error));
}

static spng_ctx *new_encoder(image_size size, unsigned depth, unsigned channels) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {.width = size.width,
                               .height = size.height,
                               .bit_depth = (uint8_t)depth,
                               .color_type = channels == 4 ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                           : SPNG_COLOR_TYPE_TRUECOLOR};
    check(encoder ? spng_set_ihdr(encoder, &header) : SPNG_EMEM);
    return encoder;
}

void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels) {
    spng_ctx *encoder = new_encoder(size, 8, channels);
    check(spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_encode_image(encoder, pixels, (size_t)size.width * size.height * channels,
                            SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    int error;
    void *bytes = spng_get_png_buffer(encoder, length, &error);
    check(error);
    spng_ctx_free(encoder);
    return bytes;
}

void save_png(output *out, const uint8_t *pixels, image_size size, unsigned channels) {
    size_t length;
    void *bytes = encode_png(&length, pixels, size, channels);
    write_output(out, bytes, length);
    free(bytes);
    commit_output(out);
}

typedef struct {
    spng_ctx *encoder;
    size_t row_size, filled;
    uint8_t row[];
} png_writer;

static int write_bytes(spng_ctx *encoder, void *out, void *bytes, size_t size) {
    (void)encoder;
    write_output(out, bytes, size);
    return 0;
}

void begin_png(writer *file) {
    const size_t row_size = (size_t)file->size.width * 3 * file->depth / 8;
    png_writer *png = file->state = allocate(1, sizeof *png + row_size);
    *png = (png_writer){new_encoder(file->size, file->depth, 3), row_size, 0};
    check(spng_set_png_stream(png->encoder, write_bytes, file->out));
    /* On grainy maps, zlib's default takes several times as long and gains little. */
    check(spng_set_option(png->encoder, SPNG_IMG_COMPRESSION_LEVEL, 4));
    char *spec = file->codec ? (char *)npk_codec_spec(file->codec) : NULL;
    struct spng_text text = {.keyword = SPEC_KEYWORD,
                             .type = SPNG_TEXT,
                             .length = spec ? strlen(spec) : 0,
                             .text = spec};
    if (spec)
        check(spng_set_text(png->encoder, &text, 1));
    check(spng_encode_image(png->encoder, NULL, 0, SPNG_FMT_PNG,
                            SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

void write_samples(writer *file, const void *samples, size_t texels) {
    png_writer *png = file->state;
    const size_t size = texels * 3 * file->depth / 8;
    for (size_t done = 0, part; done < size; done += part) {
        const size_t room = png->row_size - png->filled;
        part = size - done < room ? size - done : room;
        memcpy(png->row + png->filled, (const uint8_t *)samples + done, part);
        png->filled = part < room ? png->filled + part : 0;
        if (!png->filled)
            check(spng_encode_row(png->encoder, png->row, png->row_size));
    }
}

void end_png(writer *file, bool keep) {
    (void)keep; /* the last row has ended the file */
    png_writer *png = file->state;
    spng_ctx_free(png->encoder);
    free(png);
}

/* Halves round up, so that flat is the usual (128, 128, 255). Values are from -1 to 1, or within
 * the little that a decoder may be off. */
static uint16_t sample_of(float value, double maximum) {
    const int32_t sample = (int32_t)(((double)value + 1) / 2 * maximum + 0.5);
    const int32_t most = (int32_t)maximum;
    return (uint16_t)(sample > most ? most : sample > 0 ? sample : 0);
}

static void write_normals(writer *file, const void *items, size_t count) {
    const float *values = items;
    union {
        uint8_t narrow[3 * LONGEST_RUN];
        uint16_t wide[3 * LONGEST_RUN];
    } samples;
    for (size_t i = 0; i < 3 * count; i++)
        if (file->depth == 8)
            samples.narrow[i] = (uint8_t)sample_of(values[i], UINT8_MAX);
        else
            samples.wide[i] = sample_of(values[i], UINT16_MAX);
    write_samples(file, &samples, count);
}

const item_writer png_map_writer = {true, begin_png, write_normals, end_png};
