/* A small picture that is all in memory, as a PNG. */
#include "png.h"

#include <stdlib.h>

#include <spng.h>

static void check(int error) {
    if (error)
        stop("cannot make a PNG: %s", spng_strerror(error));
}

static spng_ctx *new_encoder(image_size size, unsigned channels) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {.width = size.width,
                               .height = size.height,
                               .bit_depth = 8,
                               .color_type = channels == 4 ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                           : SPNG_COLOR_TYPE_TRUECOLOR};
    check(encoder ? spng_set_ihdr(encoder, &header) : SPNG_EMEM);
    return encoder;
}

void *encode_png(size_t *length, const uint8_t *pixels, image_size size, unsigned channels) {
    spng_ctx *encoder = new_encoder(size, channels);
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
