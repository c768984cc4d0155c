/* textures [MAP...]: libnormpack-texture's error and speed, as ratios to stb_dxt's. Without a map
 * it makes three. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_dxt.h>
#include <stb/stb_image.h>
#include <zstd.h>

#include <normpack/texture.h>
#include <tools/base/support.h>
#include <tools/measure/timing.h>

typedef struct {
    npk_image image; /* RGBA bytes, in whole blocks */
    uint8_t *pairs;  /* for stb_dxt, which is spared the normalizing */
    uint8_t *blocks;
    size_t texels; /* and so the bytes of its blocks */
} map;

static map map_of(const uint8_t *pixels, uint32_t width, uint32_t height) {
    const size_t texels = (size_t)width * height;
    const map made = {{sizeof(npk_image), width, height, NPK_SAMPLE_U8, 4, .samples = pixels},
                      allocate(texels, 2),
                      allocate(texels, 1),
                      texels};
    for (size_t i = 0; i < texels; i++, pixels += 4) {
        const normal n = unit_normal(pixels[0] - 127.5, pixels[1] - 127.5, pixels[2] - 127.5);
        made.pairs[2 * i] = (uint8_t)lrintf(n.x * 127.5f + 127.5f);
        made.pairs[2 * i + 1] = (uint8_t)lrintf(n.y * 127.5f + 127.5f);
    }
    return made;
}

static map read_map(const char *path) {
    int width, height;
    const uint8_t *pixels = stbi_load(path, &width, &height, NULL, 4);
    if (!pixels || width % 4 || height % 4)
        stop("%s: %s", path, pixels ? "its sides must be multiples of 4" : stbi_failure_reason());
    return map_of(pixels, (uint32_t)width, (uint32_t)height);
}

/* Bevelled panels with waves and grain, both as strong as `roughness`. */
static map make_map(double roughness) {
    enum { SIDE = 512 };
    uint8_t *pixels = allocate((size_t)SIDE * SIDE, 4), *to = pixels;
    uint64_t seed = 1;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++, to += 4) {
            const double across = sin(x * 0.11 + sin(y * 0.05) * 3) + random_signed(&seed) * 0.3;
            const double down = cos(y * 0.13 + sin(x * 0.03) * 4) + random_signed(&seed) * 0.3;
            const normal n = unit_normal(roughness * across + 0.7 * pow(sin(x * 0.034), 101),
                                         roughness * down + 0.7 * pow(sin(y * 0.027), 101), 1);
            const float coordinates[] = {n.x, n.y, n.z};
            for (int i = 0; i < 3; i++)
                to[i] = (uint8_t)lrintf(coordinates[i] * 127.5f + 127.5f);
        }
    return map_of(pixels, SIDE, SIDE);
}

static void run_stb(const void *context) {
    const map *m = context;
    const size_t width = m->image.width;
    uint8_t *to = m->blocks, block[4][8];
    for (size_t y = 0; y < m->image.height; y += 4)
        for (size_t x = 0; x < width; x += 4, to += 16) {
            for (size_t row = 0; row < 4; row++)
                memcpy(block[row], m->pairs + 2 * ((y + row) * width + x), sizeof block[row]);
            stb_compress_bc5_block(to, (const uint8_t *)block);
        }
}

typedef struct {
    npk_texture *texture;
    const map *map;
} job;

static job open_job(const map *m, npk_texture_options options) {
    job opened = {.map = m};
    npk_error error;
    options.size = sizeof options;
    if (npk_texture_open(&opened.texture, NULL, &options, &error) != NPK_OK)
        stop("%s", error.message);
    return opened;
}

static void run_ours(const void *context) {
    const job *j = context;
    if (npk_texture_compress_rows(j->texture, j->map->blocks, j->map->texels, &j->map->image,
                                  NULL) != NPK_OK)
        stop("out of memory");
}

static npk_texture_tally error_of(const job *j) {
    npk_texture_tally tally = {0};
    if (npk_texture_measure(j->texture, &tally, j->map->blocks, j->map->texels, &j->map->image,
                            NULL) != NPK_OK)
        stop("out of memory");
    return tally;
}

static double size_after_zstd(const map *m) {
    const size_t room = ZSTD_compressBound(m->texels);
    void *squeezed = allocate(room, 1);
    const size_t size = ZSTD_compress(squeezed, room, m->blocks, m->texels, 19);
    free(squeezed);
    return (double)size;
}

enum { MEAN, RMS, LARGEST, SPEED, SIZE, COLUMNS };

static void compare_on(double ratios[COLUMNS], const map *m, npk_texture_options options) {
    const job ours = open_job(m, options);
    const job stb = open_job(m, (npk_texture_options){.format = NPK_FORMAT_BC5});
    run_stb(m);
    const npk_texture_tally theirs = error_of(&stb);
    rival rivals[] = {{run_stb, m, m->texels, 0}, {run_ours, &ours, m->texels, 0}};
    race(rivals, COUNT_OF(rivals), 0.2);
    ratios[SPEED] = rivals[0].nanoseconds / rivals[1].nanoseconds;
    run_ours(&ours);
    const npk_texture_tally tally = error_of(&ours);
    ratios[MEAN] = tally.sum / theirs.sum;
    ratios[RMS] = sqrt(tally.sum_of_squares / theirs.sum_of_squares);
    ratios[LARGEST] = tally.largest / theirs.largest;
    ratios[SIZE] = 1;
    if (options.rdo > 1) {
        ratios[SIZE] = size_after_zstd(m);
        options.rdo = 1;
        const job plain = open_job(m, options);
        run_ours(&plain);
        ratios[SIZE] /= size_after_zstd(m);
        npk_texture_close(plain.texture);
    }
    npk_texture_close(ours.texture);
    npk_texture_close(stb.texture);
}

static const struct {
    const char *title;
    npk_texture_options options;
} rows[] = {
    {"BC5 fast", {.format = NPK_FORMAT_BC5, .effort = NPK_EFFORT_FAST}},
    {"BC5 default", {.format = NPK_FORMAT_BC5}},
    {"BC5 best", {.format = NPK_FORMAT_BC5, .effort = NPK_EFFORT_BEST}},
    {"BC5, rdo 1.25", {.format = NPK_FORMAT_BC5, .rdo = 1.25f}},
    {"EAC fast", {.format = NPK_FORMAT_EAC, .effort = NPK_EFFORT_FAST}},
    {"EAC default", {.format = NPK_FORMAT_EAC}},
    {"EAC best", {.format = NPK_FORMAT_EAC, .effort = NPK_EFFORT_BEST}},
    {"EAC, rdo 1.25", {.format = NPK_FORMAT_EAC, .rdo = 1.25f}},
};

static void print_table(const map *maps, int count, uint32_t isa) {
    printf("\n%-16s%8s%8s%8s%8s%8s\n", npk_isa_name(isa), "mean", "RMS", "largest", "speed",
           "size");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        npk_texture_options options = rows[row].options;
        options.isas = isa;
        double ratios[COLUMNS], logs[COLUMNS] = {0};
        for (int i = 0; i < count; i++) {
            compare_on(ratios, &maps[i], options);
            for (int column = 0; column < COLUMNS; column++)
                logs[column] += log(ratios[column]);
        }
        printf("%-16s", rows[row].title);
        for (int column = 0; column < (options.rdo > 1 ? COLUMNS : SIZE); column++)
            printf("%8.3f", exp(logs[column] / count));
        putchar('\n');
        fflush(stdout);
    }
}

int main(int argc, char **argv) {
    static const double roughness[] = {0.02, 0.15, 0.8};
    const int count = argc > 1 ? argc - 1 : (int)COUNT_OF(roughness);
    map *maps = allocate((size_t)count, sizeof *maps);
    for (int i = 0; i < count; i++)
        maps[i] = argc > 1 ? read_map(argv[i + 1]) : make_map(roughness[i]);
    printf("Textures on one thread, as ratios to stb_dxt's BC5: geometric means over %d %s maps.\n"
           "The size is after zstd -19, over that without rdo.\n",
           count, argc > 1 ? "given" : "made-up");
    const uint32_t best = 1u << (31 - __builtin_clz(npk_isas()));
    print_table(maps, count, best);
    if (best == NPK_ISA_AVX512)
        print_table(maps, count, NPK_ISA_AVX2);
    free(maps);
    return EXIT_SUCCESS;
}
