#include <tests/tools/formats/expect.h>

#include <math.h>

#include <tiffio.h>

enum { WIDTH = 21, HEIGHT = 18, COUNT = WIDTH * HEIGHT, TILE = 16, STRIP = 5 };

typedef struct {
    uint16_t bits, channels, compression;
    bool is_tiled, has_planes, is_bottom_first, is_big_endian;
} tiff_form;

static void put_sample(uint8_t *at, float value, unsigned bits) {
    const uint16_t whole = (uint16_t)lround((value + 1.0) / 2 * ((1 << bits % 32) - 1));
    memcpy(at, bits == 32 ? (const void *)&value : &whole, bits / 8);
}

/* A fourth channel is 0, which must not touch the others. */
static void write_pieces(TIFF *file, tiff_form form, const normal *normals) {
    const size_t width = form.is_tiled ? TILE : WIDTH, height = form.is_tiled ? TILE : STRIP;
    const size_t together = form.has_planes ? 1 : form.channels, step = form.bits / 8u;
    uint32_t index = 0;
    for (size_t plane = 0; plane < form.channels / together; plane++)
        for (size_t top = 0; top < HEIGHT; top += height)
            for (size_t left = 0; left < WIDTH; left += width) {
                uint8_t piece[TILE * TILE * 16] = {0};
                size_t i = 0;
                for (; i < width * height * together; i++) {
                    const size_t x = left + i / together % width, y = top + i / together / width;
                    const size_t row = form.is_bottom_first ? HEIGHT - 1 - y : y;
                    const size_t k = plane + i % together;
                    if (x < WIDTH && y < HEIGHT && k < 3)
                        put_sample(piece + i * step, ((const float *)&normals[row * WIDTH + x])[k],
                                   form.bits);
                    else if (y >= HEIGHT && !form.is_tiled)
                        break;
                }
                (form.is_tiled ? TIFFWriteEncodedTile
                               : TIFFWriteEncodedStrip)(file, index++, piece, (tmsize_t)(i * step));
            }
}

static void write_tiff(tiff_form form, int space, const normal *normals) {
    TIFF *file = TIFFOpen("a.tif", form.is_big_endian ? "wb" : "wl");
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, WIDTH},
        {TIFFTAG_IMAGELENGTH, HEIGHT},
        {TIFFTAG_BITSPERSAMPLE, form.bits},
        {TIFFTAG_SAMPLESPERPIXEL, form.channels},
        {TIFFTAG_SAMPLEFORMAT, form.bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
        {TIFFTAG_PHOTOMETRIC, space},
        {TIFFTAG_COMPRESSION, form.compression},
        {TIFFTAG_PLANARCONFIG, form.has_planes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {TIFFTAG_ORIENTATION, form.is_bottom_first ? ORIENTATION_BOTLEFT : ORIENTATION_TOPLEFT},
        {form.is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, form.is_tiled ? TILE : STRIP},
        {TIFFTAG_TILELENGTH, TILE}};
    for (size_t i = 0; i < COUNT_OF(fields) - !form.is_tiled; i++)
        ck_assert(TIFFSetField(file, (uint32_t)fields[i][0], fields[i][1]));
    write_pieces(file, form, normals);
    TIFFClose(file);
}

static const tiff_form forms[] = {
    {.bits = 8, 3, COMPRESSION_NONE},
    {.bits = 8, 4, COMPRESSION_LZW, .is_tiled = true},
    {.bits = 16, 3, COMPRESSION_ADOBE_DEFLATE, .is_big_endian = true, .is_bottom_first = true},
    {.bits = 16, 4, COMPRESSION_PACKBITS, .has_planes = true},
    {.bits = 32, 3, COMPRESSION_LZW, .is_tiled = true, .has_planes = true},
};

START_TEST(every_form_gives_its_normals) {
    const normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    write_tiff(forms[_i], PHOTOMETRIC_RGB, normals);
    ck_assert_str_eq(assert_reads_near("a.tif", normals, COUNT, forms[_i].bits == 8 ? 0.4 : 0.01),
                     "");
}

START_TEST(what_cannot_be_read_is_named) {
    const normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    write_tiff(forms[1], PHOTOMETRIC_SEPARATED, normals);
    assert_unreadable("a.tif", "another kind; convert it");
    write_tiff((tiff_form){.bits = 16, 1, COMPRESSION_NONE}, PHOTOMETRIC_MINISBLACK, normals);
    assert_unreadable("a.tif", "greyscale");
    shell_ok("truncate -s 500 a.tif");
    assert_unreadable("a.tif", "truncated");
    write_text("a.tif", "some words");
    assert_unreadable("a.tif", "not a TIFF");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_form_gives_its_normals, 0, COUNT_OF(forms));
    tcase_add_test(tests, what_cannot_be_read_is_named);
}
