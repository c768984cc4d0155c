/* Small PNGs, written and read by libspng without the command. */
#ifndef NORMPACK_TESTS_FILES_PNG_FIXTURES_H
#define NORMPACK_TESTS_FILES_PNG_FIXTURES_H

#include <spng.h>

#include <tests/tools/formats/expect.h>

enum { WIDTH = 9, HEIGHT = 7, COUNT = WIDTH * HEIGHT };
#define TANGENT_SPACE ((zone){0.2f, 1})

typedef struct {
    uint8_t depth, colour, interlaced;
    bool spec_comes_last;
    const char *spec;
} png_form;

typedef struct {
    uint16_t at[COUNT][3];
} samples;

/* Each has a gamma chunk, and any alpha is zero: neither may touch the samples. */
void write_png(const char *path, png_form form, const samples *given);
/* Of an RGB file of this depth. Returns its spec, or "". */
const char *read_png(samples *into, const char *path, unsigned depth);
/* Rounds the normals to what the samples mean. */
samples samples_of(normal *normals, unsigned depth);
/* Returns the normals that it holds. */
normal *write_map(const char *path, png_form form, zone within);

#endif
