/* What the tests of libnormpack-texture share. Each buffer is just large enough, for a sanitizer.
 */
#include <configured.h>

#include <math.h>
#include <string.h>

#include <normpack/texture.h>
#include <tests/harness.h>

#ifdef HAVE_ASTCENC
enum { HAS_ASTC = 1 };
#else
enum { HAS_ASTC = 0 };
#endif

static npk_error error;

#define assert_ok(call) ck_assert_msg((call) == NPK_OK, "%s", error.message)
#define OPTIONS(...) ((npk_texture_options){.size = sizeof(npk_texture_options), __VA_ARGS__})

/* It stays open until the test ends. `spec` may be NULL. */
static inline const npk_texture *texture_of(const char *spec, npk_texture_options options) {
    static npk_texture *opened[256];
    static size_t count;
    npk_texture **texture = &opened[count++ % COUNT_OF(opened)];
    npk_texture_close(*texture);
    assert_ok(npk_texture_open(texture, spec ? open_spec("%s", spec) : NULL, &options, &error));
    return *texture;
}

static inline npk_image image_of(const void *samples, uint32_t width, uint32_t height,
                                 uint32_t type, uint32_t channels) {
    return (npk_image){sizeof(npk_image), width, height, type, channels, .samples = samples};
}

static inline npk_image image_of_normals(const normal *normals, uint32_t width, uint32_t height) {
    return image_of(normals, width, height, NPK_SAMPLE_FLOAT, 3);
}

/* Waves and grain, from nearly flat in the first row to slopes of `steepest` in the last. */
static inline normal *wavy_normals(uint32_t width, uint32_t height, double steepest) {
    normal *normals = scratch((size_t)width * height, sizeof *normals), *n = normals;
    uint64_t seed = width;
    for (uint32_t y = 1; y <= height; y++)
        for (uint32_t x = 0; x < width; x++) {
            const double slope = steepest * y * y / height / height;
            const double across = sin(x * 0.4 + y * 0.1) + random_signed(&seed) * 0.2;
            const double down = cos(y * 0.3 - x * 0.2) + random_signed(&seed) * 0.2;
            *n++ = unit_normal(slope * across, slope * down, 1);
        }
    return normals;
}

/* A fourth channel holds noise. */
static inline npk_image pixels_of(const normal *normals, uint32_t width, uint32_t height,
                                  uint32_t type, uint32_t channels) {
    const size_t count = (size_t)width * height * channels;
    void *samples = scratch(count, type == NPK_SAMPLE_FLOAT ? sizeof(float) : type);
    for (size_t i = 0; i < count; i++) {
        const normal n = normals[i / channels];
        const float c = (const float[]){n.x, n.y, n.z, (float)(i % 7) / 7}[i % channels];
        if (type == NPK_SAMPLE_U8)
            ((uint8_t *)samples)[i] = (uint8_t)lrint((c + 1) * 127.5);
        else if (type == NPK_SAMPLE_U16)
            ((uint16_t *)samples)[i] = (uint16_t)lrint((c + 1) * 32767.5);
        else
            ((float *)samples)[i] = c;
    }
    return image_of(samples, width, height, type, channels);
}

typedef struct {
    uint8_t *bytes;
    size_t size;
    npk_texture_tally tally;
} compressed;

static inline compressed compress(const npk_texture *texture, npk_image map, uint32_t levels) {
    compressed result = {.size = npk_texture_size(texture, map.width, map.height, levels)};
    result.bytes = scratch(result.size, 1);
    assert_ok(npk_texture_compress(texture, result.bytes, result.size, &map, levels, &result.tally,
                                   &error));
    return result;
}

static inline normal *decompress(const npk_texture *texture, const void *blocks, uint32_t width,
                                 uint32_t height) {
    normal *normals = scratch((size_t)width * height, sizeof *normals);
    assert_ok(npk_texture_decompress(texture, (float *)normals, blocks,
                                     npk_texture_size(texture, width, height, 1), width, height,
                                     &error));
    return normals;
}

static inline double rms_of(compressed c) {
    return sqrt(c.tally.sum_of_squares / (double)c.tally.count);
}

static inline double largest_angle(const normal *a, const normal *b, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = isnan(length_of(a[i])) ? 180 : fmax(largest, degrees_between(a[i], b[i]));
    return largest;
}
