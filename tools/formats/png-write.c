#include "png.h"

#include <stdlib.h>
#include <string.h>

#include <spng.h>

typedef struct {
    spng_ctx *encoder;
    uint8_t *row;
    size_t row_size, filled;
} png_writer;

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

static int pass_on(spng_ctx *encoder, void *out, void *bytes, size_t size) {
    (void)encoder;
    write_output(out, bytes, size);
    return 0;
}

void begin_png(writer *file) {
    const char *spec = file->codec ? npk_codec_spec(file->codec) : NULL;
    png_writer *png = file->state = allocate(1, sizeof *png);
    png->encoder = new_encoder(file->size, file->depth, 3);
    png->row_size = (size_t)file->size.width * 3 * file->depth / 8;
    png->row = allocate(png->row_size, 1);
    check(spng_set_png_stream(png->encoder, pass_on, file->out));
    struct spng_text text = {.keyword = SPEC_KEYWORD, .type = SPNG_TEXT, .text = (char *)spec};
    if (spec) {
        text.length = strlen(spec);
        check(spng_set_text(png->encoder, &text, 1));
    }
    check(spng_encode_image(png->encoder, NULL, 0, SPNG_FMT_RAW,
                            SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

static uint8_t *put_sample(uint8_t *at, uint16_t sample, unsigned depth) {
    if (depth == 16)
        *at++ = (uint8_t)(sample >> 8);
    *at++ = (uint8_t)sample;
    return at;
}

void write_texels(writer *file, const texel *texels, size_t count) {
    png_writer *png = file->state;
    uint8_t *at = png->row + png->filled;
    for (size_t i = 0; i < count; i++) {
        at = put_sample(at, texels[i].red, file->depth);
        at = put_sample(at, texels[i].green, file->depth);
        at = put_sample(at, texels[i].blue, file->depth);
        if (at == png->row + png->row_size) {
            check(spng_encode_row(png->encoder, png->row, png->row_size));
            at = png->row;
        }
    }
    png->filled = (size_t)(at - png->row);
}

void end_png(writer *file, bool keep) {
    (void)keep; /* the last texel has ended the file */
    png_writer *png = file->state;
    spng_ctx_free(png->encoder);
    free(png->row);
    free(png);
}
