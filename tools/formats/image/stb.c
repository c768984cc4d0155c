/* JPEG, BMP and PSD, through stb_image. It takes a cut file for a whole one, and does not tell a
 * kind that it lacks from damage, so both are found out here. */
#include "image.h"

#ifdef HAVE_STB
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>

enum { LARGEST_GIB = 1, MOST_STB_TEXELS = 1 << 28 };

typedef struct {
    const char *name;
    uint8_t *bytes;
    size_t size, at;
    bool is_cut; /* a byte past the end was wanted */
} stb_file;

static int read_bytes(void *context, char *into, int wanted) {
    stb_file *file = context;
    const size_t left = file->size - file->at, size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(into, file->bytes + file->at, size);
    file->at += size;
    file->is_cut |= !size;
    return (int)size;
}

static void skip_bytes(void *context, int count) {
    stb_file *file = context;
    file->is_cut |= (size_t)count > file->size - file->at;
    file->at = file->is_cut ? file->size : file->at + (size_t)count;
}

static int is_at_end(void *context) {
    const stb_file *file = context;
    return file->at == file->size;
}

/* 0 past the end. */
static size_t big_at(const stb_file *file, size_t at, size_t size) {
    size_t value = 0;
    for (size_t i = at; i < at + size; i++)
        value = value << 8 | (i < file->size ? file->bytes[i] : 0);
    return value;
}

static char *open_file(stb_file *file, const char *path, const char *name, const char *magic) {
    const file_contents whole = load_input(path, LARGEST_GIB);
    *file = (stb_file){.name = name, .bytes = (uint8_t *)whole.bytes, .size = whole.size};
    return strncmp(whole.bytes, magic, whole.size < strlen(magic) ? whole.size : strlen(magic))
               ? text_of("it is not a %s image, whatever its name", name)
               : NULL;
}

static char *send_image(stb_file *file, sample_type samples, const image_sink *to) {
    static const stbi_io_callbacks calls = {read_bytes, skip_bytes, is_at_end};
    int width = 0, height = 0, channels;
    stbi_info_from_memory(file->bytes, (int)file->size, &width, &height, &channels);
    if ((int64_t)width * llabs(height) > MOST_STB_TEXELS)
        return text_of("the image is %dx%lld; the limit for %s is %d texels (16384x16384)", width,
                       llabs(height), file->name, MOST_STB_TEXELS);
    void *texels =
        samples == SAMPLES_8
            ? (void *)stbi_load_from_callbacks(&calls, file, &width, &height, &channels, 4)
            : (void *)stbi_load_16_from_callbacks(&calls, file, &width, &height, &channels, 4);
    if (file->is_cut)
        return text_of("the %s is truncated", file->name);
    if (!texels)
        return text_of("the %s is damaged: %s", file->name, stbi_failure_reason());
    char *problem = size_problem(width, height);
    if (problem)
        return problem;
    to->begin(to->context, (image_header){{(uint32_t)width, (uint32_t)height}, .samples = samples});
    send_texels(to, texels, (size_t)width * (size_t)height, samples);
    return NULL;
}

/* By its frame's header. A thumbnail has one of its own, so segments are stepped over. */
static bool is_rare_jpeg(const stb_file *file) {
    enum { MARK = 0xFF, BASELINE = 0xC0, PROGRESSIVE = 0xC2, HUFFMAN = 0xC4, LAST_FRAME = 0xCF };
    for (size_t at = 2; at + 4 < file->size;) {
        const uint8_t kind = file->bytes[at + 1];
        if (file->bytes[at] != MARK || kind == MARK)
            at++;
        else if (kind >= BASELINE && kind <= LAST_FRAME && kind != HUFFMAN)
            return kind > PROGRESSIVE || file->bytes[at + 4] != 8;
        else
            at += 2 + big_at(file, at + 2, 2);
    }
    return false;
}

/* Static, since nothing is freed in a child that is about to end. */
static stb_file file;

static char *decode_jpeg(const normal_source *source, const image_sink *to) {
    char *problem = open_file(&file, source->path, "JPEG", "\xFF\xD8");
    if (!problem && is_rare_jpeg(&file))
        return text_of("it is an arithmetic, lossless or 12-bit JPEG; save it as a PNG");
    return problem ? problem : send_image(&file, SAMPLES_8, to);
}

static char *decode_bmp(const normal_source *source, const image_sink *to) {
    enum { HEADER_SIZE = 14, OLDEST = 12, COMPRESSION = 30, PLAIN = 0, BIT_FIELDS = 3 };
    char *problem = open_file(&file, source->path, "BMP", "BM");
    const size_t compression = big_at(&file, COMPRESSION, 1);
    if (!problem && big_at(&file, HEADER_SIZE, 1) != OLDEST && compression != PLAIN &&
        compression != BIT_FIELDS)
        return text_of("it is a compressed BMP; save it without compression, or as a PNG");
    return problem ? problem : send_image(&file, SAMPLES_8, to);
}

enum { PSD_VERSION = 4, PSD_CHANNELS = 12, PSD_HEIGHT = 14, PSD_DEPTH = 22, PSD_MODE = 24 };

/* stb_image takes any fourth channel for transparency, and removes a white matte by it, which
 * would ruin a map that keeps its heights there. `data` is where the merged image starts. */
static void drop_extra_channels(size_t data, bool has_runs) {
    const size_t counts = 2 * big_at(&file, PSD_HEIGHT, 4); /* the bytes of a channel's rows */
    const size_t kept = data + 3 * counts, rest = data + big_at(&file, PSD_CHANNELS, 2) * counts;
    if (has_runs && rest <= file.size) {
        memmove(file.bytes + kept, file.bytes + rest, file.size - rest);
        file.size -= rest - kept;
    }
    memcpy(file.bytes + PSD_CHANNELS, (uint8_t[]){0, 3}, 2);
}

static char *decode_psd(const normal_source *source, const image_sink *to) {
    enum { RGB = 3, RUNS = 1 };
    char *problem = open_file(&file, source->path, "PSD", "8BPS");
    if (problem)
        return problem;
    size_t layers = PSD_MODE + 2;
    for (int section = 0; section < 2; section++)
        layers += 4 + big_at(&file, layers, 4);
    const size_t data = layers + 4 + big_at(&file, layers, 4) + 2;
    const size_t depth = big_at(&file, PSD_DEPTH, 2), compression = big_at(&file, data - 2, 2);
    if (big_at(&file, PSD_VERSION, 2) <= 1 && data > file.size)
        return text_of("the PSD is truncated");
    if (big_at(&file, PSD_VERSION, 2) != 1 || big_at(&file, PSD_MODE, 2) != RGB ||
        !((depth == 8 && compression <= RUNS) || (depth == 16 && !compression)))
        return text_of("normpack reads a PSD in RGB, of 8 bits or of 16 uncompressed, and this is "
                       "another kind; export it as a PNG or a TIFF");
    /* A negative count of layers marks transparency. */
    const bool is_transparent = big_at(&file, layers, 4) && big_at(&file, layers + 4, 4) &&
                                big_at(&file, layers + 8, 1) >= 0x80;
    if (big_at(&file, PSD_CHANNELS, 2) > 3 && !is_transparent)
        drop_extra_channels(data, compression == RUNS);
    return send_image(&file, depth == 8 ? SAMPLES_8 : SAMPLES_16, to);
}

#define READ_WITH(decode)                                                                          \
    read_image_in_child(&(risky_image_reader){"stb_image", LARGEST_GIB, decode}, source, to)
#else
#define READ_WITH(decode)                                                                          \
    (void)to, refuse_without(source->path, "libstb", "JPEG, BMP and PSD images")
#endif

void read_jpeg(const normal_source *source, const image_sink *to) { READ_WITH(decode_jpeg); }
void read_bmp(const normal_source *source, const image_sink *to) { READ_WITH(decode_bmp); }
void read_psd(const normal_source *source, const image_sink *to) { READ_WITH(decode_psd); }
