/* TGA and JPEG maps, through stb_image. It takes a truncated file for a whole one, and ignores a
 * TGA's right-to-left flag. */
#include "map.h"

#ifdef HAVE_STB
#include <string.h>

#include <stb_image.h>

#include <tools/formats/io/isolate.h>

enum { TGA_HEADER = 18, RIGHT_TO_LEFT = 0x10, LARGEST_GIB = 1, MOST_STB_TEXELS = 1 << 28 };

static size_t little_16(const uint8_t *at) { return at[0] | (size_t)at[1] << 8; }

static char *tga_problem(const uint8_t *bytes, size_t size) {
    if (size < TGA_HEADER)
        return text_of("the TGA is truncated");
    const unsigned type = bytes[2] & ~8u, texel_size = (bytes[16] + 7u) / 8;
    if (bytes[1] > 1 || type < 1 || type > 3 || !texel_size)
        return text_of("it is not a TGA image, whatever its name");
    const bool has_runs = bytes[2] & 8;
    size_t at = TGA_HEADER + bytes[0] + bytes[1] * little_16(bytes + 5) * ((bytes[7] + 7u) / 8);
    int64_t left = (int64_t)(little_16(bytes + 12) * little_16(bytes + 14));
    while (has_runs && left > 0 && at < size) {
        const unsigned count = (bytes[at] & 127u) + 1;
        at += 1 + texel_size * (bytes[at] & 128 ? 1 : count);
        left -= count;
    }
    if (has_runs ? left > 0 || at > size : at + (size_t)left * texel_size > size)
        return text_of("the TGA is truncated");
    return NULL;
}

/* A thumbnail has an end mark of its own, so the segments before the image are stepped over. */
static char *jpeg_problem(const uint8_t *bytes, size_t size) {
    enum { MARK = 0xFF, START_OF_SCAN = 0xDA };
    if (size > 1 && memcmp(bytes, "\xFF\xD8", 2) != 0)
        return text_of("it is not a JPEG image, whatever its name");
    size_t at = 2;
    while (at + 4 <= size && !(bytes[at] == MARK && bytes[at + 1] == START_OF_SCAN))
        at += bytes[at] != MARK || bytes[at + 1] == MARK
                  ? 1
                  : 2 + ((size_t)bytes[at + 2] << 8 | bytes[at + 3]);
    return at < size && memmem(bytes + at, size - at, "\xFF\xD9", 2)
               ? NULL
               : text_of("the JPEG is truncated");
}

static char *send_image(const normal_source *source, file_contents file, bool is_mirrored,
                        const sink *to) {
    const uint8_t *bytes = (const uint8_t *)file.bytes, *pixels = NULL;
    int width, height;
    if (stbi_info_from_memory(bytes, (int)file.size, &width, &height, &(int){0})) {
        if ((int64_t)width * height > MOST_STB_TEXELS)
            return text_of("the image is %dx%d; the limit for TGA and JPEG is %d texels "
                           "(16384x16384)",
                           width, height, MOST_STB_TEXELS);
        pixels = stbi_load_from_memory(bytes, (int)file.size, &width, &height, &(int){0}, 4);
    }
    if (!pixels || !width || !height)
        return text_of("the image is damaged, or of a kind that stb_image lacks: %s",
                       pixels ? "it is empty" : stbi_failure_reason());
    const image_size size = {(uint32_t)width, (uint32_t)height};
    map_reader map = begin_map(source, size, to);
    map_colour run[LONGEST_RUN];
    for (size_t y = 0; y < size.height; y++, pixels += 4 * (size_t)size.width) {
        for (size_t x = 0, count; x < size.width; x += count) {
            count = next_run(size.width - x);
            for (size_t i = 0; i < count; i++) {
                const uint8_t *at = pixels + 4 * (is_mirrored ? size.width - 1 - x - i : x + i);
                run[i] = (map_colour){value_of_sample(at[0], 255), value_of_sample(at[1], 255),
                                      value_of_sample(at[2], 255), value_of_sample(at[3], 255)};
            }
            take_colours(&map, run, count);
        }
    }
    return end_map(&map);
}

static char *decode_tga(const normal_source *source, file_contents file, const sink *to) {
    char *problem = tga_problem((const uint8_t *)file.bytes, file.size);
    return problem ? problem : send_image(source, file, file.bytes[17] & RIGHT_TO_LEFT, to);
}

static char *decode_jpeg(const normal_source *source, file_contents file, const sink *to) {
    char *problem = jpeg_problem((const uint8_t *)file.bytes, file.size);
    return problem ? problem : send_image(source, file, false, to);
}

void read_tga(const normal_source *source, const sink *to) {
    read_isolated(&(risky_reader){"stb_image", LARGEST_GIB, 60, decode_tga}, source, to);
}

void read_jpeg(const normal_source *source, const sink *to) {
    read_isolated(&(risky_reader){"stb_image", LARGEST_GIB, 60, decode_jpeg}, source, to);
}
#else
void read_tga(const normal_source *source, const sink *to) {
    (void)to;
    refuse_without(source->path, "libstb", "TGA and JPEG images");
}

void read_jpeg(const normal_source *source, const sink *to) { read_tga(source, to); }
#endif
