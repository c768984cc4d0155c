/* The first image of a TIFF, through libtiff. Its own RGBA reader keeps only 8 bits and multiplies
 * by alpha, so it is left the kinds that have neither. */
#include "image.h"

#ifdef HAVE_TIFF
#include <stdlib.h>
#include <string.h>

#include <tiffio.h>

#include <tools/formats/io/scalar.h>

enum { LARGEST_GIB = 16 };

typedef struct {
    TIFF *file;
    image_header header;
    uint16_t bits, format, channels, colours, planes, orientation;
    uint8_t *texels;
} tiff_image;

static char first_error[200];

static void keep_error(const char *module, const char *format, va_list arguments) {
    (void)module;
    if (!*first_error)
        vsnprintf(first_error, sizeof first_error, format, arguments);
}

static char *damage(void) { return text_of("the TIFF is truncated or damaged: %s", first_error); }

static uint16_t field_of(TIFF *file, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

static void put_sample(const tiff_image *tiff, uint8_t *texel, size_t channel, const uint8_t *at) {
    const size_t size = tiff->header.samples;
    float widened;
    if (size == SAMPLES_FLOAT) {
        widened = (float)scalar_at(at, (scalar_type){FLOATING, (uint8_t)(tiff->bits / 8), false});
        at = (const uint8_t *)&widened;
    }
    if (channel == tiff->colours)
        memcpy(texel + ALPHA * size, at, size);
    else if (channel < tiff->colours)
        for (size_t k = channel; k < (tiff->colours == 1 ? ALPHA : channel + 1); k++)
            memcpy(texel + k * size, at, size);
}

static void make_opaque(const tiff_image *tiff) {
    const sample_type size = tiff->header.samples;
    const void *opaque = size == SAMPLES_FLOAT ? (void *)&(float){1} : &(uint16_t){UINT16_MAX};
    for (size_t i = 0; i < (size_t)tiff->header.size.width * tiff->header.size.height; i++)
        memcpy(tiff->texels + i * texel_size(size) + (size_t)ALPHA * size, opaque, size);
}

/* A strip is a tile as wide as the image. */
static char *read_tiles(const tiff_image *tiff) {
    TIFF *file = tiff->file;
    const image_size size = tiff->header.size;
    const bool is_tiled = TIFFIsTiled(file);
    image_size tile = size;
    TIFFGetField(file, TIFFTAG_TILEWIDTH, &tile.width);
    TIFFGetField(file, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &tile.height);
    const tmsize_t room = is_tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    uint8_t *stored = room > 0 ? malloc((size_t)room) : NULL;
    const size_t together = tiff->channels / tiff->planes, step = tiff->bits / 8u;
    uint32_t index = 0;
    make_opaque(tiff);
    for (size_t plane = 0; plane < tiff->planes; plane++)
        for (size_t top = 0; top < size.height; top += tile.height)
            for (size_t left = 0; left < size.width; left += tile.width) {
                if (!stored || (is_tiled ? TIFFReadEncodedTile
                                         : TIFFReadEncodedStrip)(file, index++, stored, room) < 0) {
                    free(stored);
                    return damage();
                }
                for (size_t y = top; y < top + tile.height && y < size.height; y++)
                    for (size_t x = left; x < left + tile.width && x < size.width; x++)
                        for (size_t k = 0, i = (y - top) * tile.width + x - left; k < together; k++)
                            put_sample(tiff,
                                       tiff->texels +
                                           (y * size.width + x) * texel_size(tiff->header.samples),
                                       plane + k, stored + (i * together + k) * step);
            }
    free(stored);
    return NULL;
}

static char *read_texels(tiff_image *tiff) {
    const uint16_t space = field_of(tiff->file, TIFFTAG_PHOTOMETRIC), bits = tiff->bits;
    const bool is_float = tiff->format == SAMPLEFORMAT_IEEEFP;
    const bool is_converted = space == PHOTOMETRIC_PALETTE || space == PHOTOMETRIC_YCBCR;
    tiff->colours = space == PHOTOMETRIC_RGB || tiff->channels > 2 ? 3 : 1;
    if (is_converted ? !TIFFRGBAImageOK(tiff->file, (char[1024]){0})
        : space > PHOTOMETRIC_RGB || tiff->channels < tiff->colours ? true
        : is_float ? bits != 16 && bits != 32 && bits != 64
                   : tiff->format != SAMPLEFORMAT_UINT || (bits != 8 && bits != 16))
        return text_of("normpack reads a TIFF in RGB, of floats or of 8 or 16 unsigned bits, and "
                       "this is another kind; convert it");
    const image_size size = tiff->header.size;
    tiff->header.samples = is_float                    ? SAMPLES_FLOAT
                           : is_converted || bits == 8 ? SAMPLES_8
                                                       : SAMPLES_16;
    tiff->texels = calloc((size_t)size.width * size.height, texel_size(tiff->header.samples));
    if (!tiff->texels)
        return text_of("it is too large for the memory");
    if (!is_converted)
        return read_tiles(tiff);
    return TIFFReadRGBAImageOriented(tiff->file, size.width, size.height, (void *)tiff->texels,
                                     tiff->orientation, 1)
               ? NULL
               : damage();
}

static char *read_header(tiff_image *tiff) {
    TIFF *file = tiff->file;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &tiff->header.size.width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &tiff->header.size.height);
    tiff->bits = field_of(file, TIFFTAG_BITSPERSAMPLE);
    tiff->format = field_of(file, TIFFTAG_SAMPLEFORMAT);
    tiff->channels = field_of(file, TIFFTAG_SAMPLESPERPIXEL);
    tiff->planes = field_of(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG ? 1 : tiff->channels;
    tiff->orientation = field_of(file, TIFFTAG_ORIENTATION);
    const uint16_t compression = field_of(file, TIFFTAG_COMPRESSION);
    if (!TIFFIsCODECConfigured(compression))
        return text_of("libtiff lacks its compression, number %u; save it with LZW, ZIP or none",
                       compression);
    if (tiff->orientation != ORIENTATION_TOPLEFT && tiff->orientation != ORIENTATION_BOTLEFT)
        return text_of("it is stored turned or mirrored; save it upright");
    return size_problem(tiff->header.size.width, tiff->header.size.height);
}

static bool has_magic(const char *path) {
    char start[2] = "";
    FILE *file = open_input(path);
    const bool is_read = fread(start, sizeof start, 1, file);
    close_input(file, path);
    return is_read && start[0] == start[1] && (*start == 'I' || *start == 'M');
}

static char *decode(const normal_source *source, const image_sink *to) {
    static tiff_image tiff; /* nothing is freed in a child that is about to end */
    if (!has_magic(source->path))
        return text_of("it is not a TIFF image, whatever its name");
    TIFFSetWarningHandler(NULL);
    TIFFSetErrorHandler(keep_error);
    tiff.file = TIFFOpen(source->path, "r");
    char *problem = tiff.file ? read_header(&tiff) : damage();
    if (problem || (problem = read_texels(&tiff)))
        return problem;
    const image_size size = tiff.header.size;
    to->begin(to->context, tiff.header);
    for (size_t y = 0; y < size.height; y++) {
        const size_t row = tiff.orientation == ORIENTATION_TOPLEFT ? y : size.height - 1 - y;
        send_texels(to, tiff.texels + row * size.width * texel_size(tiff.header.samples),
                    size.width, tiff.header.samples);
    }
    return NULL;
}

void read_tiff(const normal_source *source, const image_sink *to) {
    read_image_in_child(&(risky_image_reader){"libtiff", LARGEST_GIB, decode}, source, to);
}
#else
void read_tiff(const normal_source *source, const image_sink *to) {
    (void)to;
    refuse_without(source->path, "libtiff", "TIFF images");
}
#endif
