/* oracle MUTANT.so ORIGINAL.so BITS...: exits 1 if the mutant breaks the contract at one of the
 * widths, and says how. It shares no code with the conformance suite: it goes by plugin.h and by
 * brute force. Where no error is claimed, twice the original's largest counts as wrong. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/normpack.h>

enum { SPIRAL = 1 << 20, GRID = 41, COUNT = SPIRAL + GRID * GRID * GRID - 1, CODES = 1 << 20 };

static float normals[COUNT][3], results[COUNT][3];
static double errors[2][COUNT];
static uint32_t codes[COUNT];

static void require(bool condition, const char *fault) {
    if (condition)
        return;
    puts(fault);
    exit(1);
}

/* An even spiral, and every direction of a small integer grid, which has the axes and seams. */
static void make_normals(void) {
    size_t made = 0;
    for (; made < SPIRAL; made++) {
        const double z = (2.0 * (double)made + 1) / SPIRAL - 1, radius = sqrt(1 - z * z),
                     angle = (double)made * 2.399963229728653;
        memcpy(normals[made],
               (float[]){(float)(radius * cos(angle)), (float)(radius * sin(angle)), (float)z},
               sizeof *normals);
    }
    for (int i = 0; i < GRID * GRID * GRID; i++) {
        const int at[] = {i % GRID - GRID / 2, i / GRID % GRID - GRID / 2,
                          i / GRID / GRID - GRID / 2};
        const double length = sqrt(at[0] * at[0] + at[1] * at[1] + at[2] * at[2]);
        for (int axis = 0; axis < 3 && length > 0; axis++)
            normals[made][axis] = (float)(at[axis] / length);
        made += length > 0;
    }
}

static npk_codec *open_plugin(const char *path, const char *bits, bool precise) {
    const npk_registry_options options = {
        .size = sizeof options, .flags = NPK_REGISTRY_NO_INI, .plugin_path = path};
    npk_registry *registry;
    npk_codec *codec;
    char spec[100];
    require(npk_registry_open_with(&registry, &options, NULL) == NPK_OK, "does not load");
    snprintf(spec, sizeof spec, "%s:bits=%s,precise=%d", npk_registry_name(registry, 0), bits,
             precise);
    require(npk_codec_open(&codec, registry, spec, NULL) == NPK_OK, "does not open");
    npk_registry_close(registry);
    return codec;
}

static double distance(const float a[3], const float b[3]) {
    const double x = (double)a[0] - b[0], y = (double)a[1] - b[1], z = (double)a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}

static void require_unit(size_t count) {
    for (size_t i = 0; i < count; i++)
        require(fabs(distance(results[i], (float[3]){0}) - 1) <= 1e-6, "not of unit length");
}

static void require_block_kept(const npk_instance *codec) {
    static _Alignas(64) float arrays[9][64];
    for (size_t i = 0; i < sizeof arrays / sizeof(float); i++)
        arrays[i / 64][i % 64] = i < 3 * 64 ? normals[i % 64 * 9001][i / 64] : 77;
    codec->encoder->encode(codec->state, 16, arrays[0] + 16, arrays[1] + 16, arrays[2] + 16,
                           arrays[3] + 16, arrays[4] + 16, arrays[5] + 16);
    codec->decoder->decode(codec->state, 16, arrays[3] + 16, arrays[4] + 16, arrays[5] + 16,
                           arrays[6] + 16, arrays[7] + 16, arrays[8] + 16);
    for (size_t array = 3; array < 9; array++)
        for (size_t i = 0; i < 64 && array != 5; i++)
            require((arrays[array][i] != 77) == (i / 16 == 1), "writes the wrong items");
}

static void require_any_input_decodes(const npk_codec *codec) {
    for (uint32_t i = 0; i < CODES; i++)
        codes[i] = i * 2654435761u;
    npk_unpack(codec, *results, 0, codes, sizeof *codes, CODES);
    require_unit(CODES);
    enum { SIDE = 201 };
    static float components[SIDE * SIDE][2];
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int k = 0; k < 2; k++) {
            const int step = (k ? i / SIDE : i % SIDE) - SIDE / 2;
            components[i][k] = abs(step) <= 70
                                   ? (float)step / 50
                                   : copysignf(powf(10, (float)(abs(step) - 70)), (float)step);
        }
    npk_decode(codec, *results, 0, *components, 0, SIDE * SIDE);
    require_unit(SIDE * SIDE);
}

/* Of every `step`th normal, in degrees. */
static double largest_error(const npk_codec *codec, double *each, size_t step) {
    const size_t count = COUNT / step;
    npk_pack(codec, codes, 0, *normals, step * sizeof *normals, count, NULL);
    npk_unpack(codec, *results, 0, codes, 0, count);
    require_unit(count);
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const float *n = normals[i * step];
        each[i * step] = distance(n, results[i]);
        largest = each[i * step] > largest ? each[i * step] : largest;
        require(!(npk_codec_instance(codec)->claims & NPK_CLAIM_EXACT_AXES) ||
                    (n[0] == 0) + (n[1] == 0) + (n[2] == 0) < 2 || each[i * step] == 0,
                "inexact axes");
    }
    /* Less what the two lengths can add. */
    return 2 * asin(fmin(sqrt(fmax(largest * largest - 1e-12, 0)) / 2, 1)) * 180 / M_PI;
}

static void judge(const char *mutant, const char *original, const char *bits) {
    enum { PRECISE_STEP = 7 };
    npk_codec *plain = open_plugin(mutant, bits, false), *precise = open_plugin(mutant, bits, true);
    require_block_kept(npk_codec_instance(plain));
    require_any_input_decodes(plain);
    double limit = npk_codec_instance(plain)->max_error_deg;
    if (limit == 0) {
        npk_codec *sound = open_plugin(original, bits, false);
        limit = 2 * largest_error(sound, errors[0], 1);
        npk_codec_close(sound);
    }
    require(largest_error(plain, errors[0], 1) <= limit, "too large an error");
    require(largest_error(precise, errors[1], PRECISE_STEP) <= limit,
            "too large an error with precise");
    for (size_t i = 0; i + PRECISE_STEP <= COUNT; i += PRECISE_STEP)
        require(errors[1][i] <= errors[0][i] + 3e-7, "precise is worse than rounding");
    npk_codec_close(plain);
    npk_codec_close(precise);
}

int main(int argc, char **argv) {
    if (argc < 4)
        return fputs("usage: oracle MUTANT.so ORIGINAL.so BITS...\n", stderr), 2;
    make_normals();
    for (int i = 3; i < argc; i++)
        judge(argv[1], argv[2], argv[i]);
    return 0;
}
