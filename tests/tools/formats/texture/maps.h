/* A map to compress, and reading the result. */
#ifndef NORMPACK_TESTS_TEXTURE_MAPS_H
#define NORMPACK_TESTS_TEXTURE_MAPS_H

#include <math.h>

#include <tests/tools/formats/expect.h>

/* Hills with some grain. It is saved as raw floats, to read with --width. */
static inline normal *write_hills(const char *path, size_t width, size_t height) {
    normal *normals = scratch(width * height, sizeof *normals);
    uint64_t seed = 1;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const double grain = (double)(random_bits(&seed) % 64) / 4096;
            normals[y * width + x] = unit_normal(0.6 * sin((double)x / 3) + grain,
                                                 0.5 * cos((double)(x + 2 * y) / 7) - grain, 1);
        }
    write_file(path, normals, width * height * sizeof *normals);
    return normals;
}

static inline normal *write_hills_as_tga(const char *path, uint8_t width, uint8_t height) {
    normal *normals = write_hills(path, width, height);
    const size_t size = (size_t)3 * width * height;
    uint8_t *bytes = scratch(size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)lround(127.5 * (1 + ((const float *)normals)[i / 3 * 3 + 2 - i % 3]));
    write_file(path, (uint8_t[18]){[2] = 2, [12] = width, [14] = height, [16] = 24, 0x20}, 18);
    append_bytes(path, bytes, size);
    return normals;
}

/* `input` is a texture and any options. */
static inline normal *unpacked(const char *input, size_t count) {
    const shell_result result = shell("normpack unpack %s -o unpacked.f32", input);
    ck_assert_msg(result.status == 0 && !*result.err, "%s: %s", input, result.err);
    return read_floats("unpacked.f32", count);
}

/* Of a file's little-endian words. */
static inline uint32_t word_at(const char *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

/* Where a KTX2's index says that a level starts, and its size. */
static inline uint32_t level_offset(const char *ktx2, size_t level) {
    return word_at(ktx2, 80 + 24 * level);
}
static inline uint32_t level_size(const char *ktx2, size_t level) {
    return word_at(ktx2, 88 + 24 * level);
}

#endif
