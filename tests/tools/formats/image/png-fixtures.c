#include "png-fixtures.h"

#include <math.h>
#include <stdlib.h>

static void set_spec(spng_ctx *encoder, const char *spec, struct spng_text *text) {
    *text = (struct spng_text){
        .keyword = "normpack", .type = SPNG_TEXT, .text = (char *)spec, .length = strlen(spec)};
    ck_assert_int_eq(spng_set_text(encoder, text, 1), 0);
}

/* Moves the text chunk to just before IEND, as some editors do. */
static void move_text_last(char *bytes, size_t size) {
    char *chunk = (char *)memmem(bytes, size, "tEXt", 4) - 4, saved[300];
    const size_t length = 12 + (uint8_t)chunk[3],
                 rest = (size_t)(bytes + size - 12 - chunk) - length;
    memcpy(saved, chunk, length);
    memcpy((char *)memmove(chunk, chunk + length, rest) + rest, saved, length);
}

void write_png(const char *path, png_form form, const samples *given) {
    const bool indexed = form.colour == SPNG_COLOR_TYPE_INDEXED;
    const size_t channels = (size_t[]){1, 0, 3, 1, 2, 0, 4}[form.colour], size = form.depth / 8u;
    struct spng_plte palette = {.n_entries = COUNT};
    uint8_t *pixels = scratch(COUNT * channels, size), *end = pixels;
    for (size_t i = 0; i < COUNT; i++) {
        const uint16_t *texel = given->at[i];
        palette.entries[i] =
            (struct spng_plte_entry){(uint8_t)texel[0], (uint8_t)texel[1], (uint8_t)texel[2], 0};
        for (size_t k = 0; k < channels; k++)
            end = mempcpy(end, &(uint16_t){indexed ? (uint16_t)i : k < 3 ? texel[k] : 0}, size);
    }
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(encoder, &(struct spng_ihdr){WIDTH, HEIGHT, form.depth, form.colour, 0, 0,
                                               form.interlaced});
    spng_set_gama(encoder, 0.45455);
    if (indexed)
        spng_set_plte(encoder, &palette);
    struct spng_text text;
    if (form.spec)
        set_spec(encoder, form.spec, &text);
    ck_assert_int_eq(spng_encode_image(encoder, pixels, (size_t)(end - pixels), SPNG_FMT_PNG,
                                       SPNG_ENCODE_FINALIZE),
                     0);
    size_t length;
    char *bytes = spng_get_png_buffer(encoder, &length, &(int){0});
    if (form.spec_comes_last)
        move_text_last(bytes, length);
    write_file(path, bytes, length);
    free(bytes);
    spng_ctx_free(encoder);
}

const char *read_png(samples *into, const char *path, unsigned depth) {
    size_t size;
    const char *bytes = read_file(path, &size);
    spng_ctx *decoder = spng_ctx_new(0);
    spng_set_png_buffer(decoder, bytes, size);
    struct spng_ihdr header;
    ck_assert(spng_get_ihdr(decoder, &header) == 0 && header.width == WIDTH &&
              header.height == HEIGHT && header.bit_depth == depth &&
              header.color_type == SPNG_COLOR_TYPE_TRUECOLOR);
    uint16_t wide[COUNT][4];
    ck_assert_int_eq(spng_decode_image(decoder, wide, sizeof wide, SPNG_FMT_RGBA16, 0), 0);
    for (size_t i = 0; i < COUNT * 3; i++)
        into->at[i / 3][i % 3] = wide[i / 3][i % 3] >> (16 - depth);
    struct spng_text text;
    const char *spec =
        spng_get_text(decoder, &text, &(uint32_t){1}) == 0 ? scratch_text("%s", text.text) : "";
    spng_ctx_free(decoder);
    return spec;
}

samples samples_of(normal *normals, unsigned depth) {
    const double most = (1 << depth) - 1;
    samples result;
    for (size_t i = 0; i < COUNT * 3; i++) {
        float *value = (float *)normals + i;
        const uint16_t sample = result.at[i / 3][i % 3] =
            (uint16_t)lrint((*value + 1.0) / 2 * most);
        *value = (float)(sample / most * 2 - 1);
    }
    return result;
}

normal *write_map(const char *path, png_form form, zone within) {
    normal *normals = some_normals(COUNT, within);
    const samples map = samples_of(normals, form.depth);
    write_png(path, form, &map);
    return normals;
}
