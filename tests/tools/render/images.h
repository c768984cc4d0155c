/* PNG files for the tests, through libspng alone. */
#ifndef NORMPACK_TESTS_REPORT_IMAGES_H
#define NORMPACK_TESTS_REPORT_IMAGES_H

#include <stdint.h>
#include <stdio.h>

#include <spng.h>

#include <tests/harness.h>

typedef struct {
    uint32_t width, height;
    uint8_t (*pixels)[3];
} image;

static inline image load(const char *path) {
    size_t size;
    const char *bytes = read_file(path, &size);
    spng_ctx *png = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    ck_assert(!spng_set_png_buffer(png, bytes, size) && !spng_get_ihdr(png, &header));
    const size_t area = (size_t)header.width * header.height;
    const image loaded = {header.width, header.height, scratch(area, 3)};
    ck_assert(!spng_decode_image(png, loaded.pixels, 3 * area, SPNG_FMT_RGB8, 0));
    spng_ctx_free(png);
    return loaded;
}

static inline void save(const char *path, image saved) {
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(png, file);
    spng_set_ihdr(
        png, &(struct spng_ihdr){saved.width, saved.height, 8, SPNG_COLOR_TYPE_TRUECOLOR, 0, 0, 0});
    ck_assert(!spng_encode_image(png, saved.pixels, (size_t)3 * saved.width * saved.height,
                                 SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    spng_ctx_free(png);
    fclose(file);
}

#endif
