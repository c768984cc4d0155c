/* `make bench`: normpack beside its peers. Arguments pick the rows that contain any of them. */
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <meshoptimizer.h>

#include <tools/base/support.h>
#include <tools/base/target.h>

#include "peers.h"

enum { CACHED = 4096, FRAME = 3840 * 2160 };

static void meshopt_pack(const void *context) {
    const batch *b = context;
    meshopt_encodeFilterOct(b->codes, b->count, 2 * b->code_stride, 4 * (int)b->code_stride,
                            b->normals);
}

static void meshopt_unpack(const void *context) {
    const batch *b = context;
    meshopt_decodeFilterOct(b->codes, b->count, 2 * b->code_stride);
}

static void meshopt_pack_singly(const void *context) {
    const batch *b = context;
    for (size_t i = 0; i < b->count; i++)
        meshopt_encodeFilterOct((char *)b->codes + i * 2 * b->code_stride, 1, 2 * b->code_stride,
                                4 * (int)b->code_stride, b->normals + 4 * i);
}

static void meshopt_unpack_singly(const void *context) {
    const batch *b = context;
    for (size_t i = 0; i < b->count; i++)
        meshopt_decodeFilterOct((char *)b->codes + i * 2 * b->code_stride, 1, 2 * b->code_stride);
}

static void pack_singly(const void *context) {
    const batch *b = context;
    for (size_t i = 0; i < b->count; i++)
        npk_pack(b->codec, (char *)b->codes + i * b->code_stride, 0, b->normals + 3 * i, 0, 1,
                 NULL);
}

enum { REPEATS = 1024 };

static void *pack_repeatedly(void *context) {
    batch own = *(const batch *)context;
    own.codes = allocate_aligned(own.count, own.code_stride);
    for (int i = 0; i < REPEATS; i++)
        run_pack(&own);
    free(own.codes);
    return NULL;
}

static void pack_twice_on_one_thread(const void *context) {
    pack_repeatedly((void *)context);
    pack_repeatedly((void *)context);
}

static void pack_twice_on_two_threads(const void *context) {
    pthread_t other;
    if (pthread_create(&other, NULL, pack_repeatedly, (void *)context) != 0)
        stop("cannot start a thread");
    pack_repeatedly((void *)context);
    pthread_join(other, NULL);
}

typedef struct {
    void (*run)(const void *context);
    const char *spec;     /* NULL for a peer */
    size_t normal_stride; /* 0 for 12 */
    size_t count;         /* 0 for the row's */
    size_t code_stride;   /* 0 for the code's size */
    uint32_t isa;         /* 0 for the best. Without it, the row is left out. */
} side;

/* How many times as fast `ours` is as the faster of the others; or, for `as_time`, how many times
 * as long it takes. */
typedef struct {
    const char *title;
    size_t count;
    side ours, others[2];
    bool as_time;
} row;

#define PACK(name)                                                                                 \
    { .run = run_pack, .spec = (name) }
#define UNPACK(name)                                                                               \
    { .run = run_unpack, .spec = (name) }
#define PEER(function)                                                                             \
    { .run = (function) }
#define MESHOPT                                                                                    \
    { .run = meshopt_pack, .normal_stride = 16 }
#define FASTER(title, count, ours, ...)                                                            \
    { title, count, ours, {__VA_ARGS__}, false }
#define TIME(title, count, ours, ...)                                                              \
    { title, count, ours, {__VA_ARGS__}, true }
#define WITH(function, ...)                                                                        \
    { .run = (function), __VA_ARGS__ }
#define AGAINST_OCT(name)                                                                          \
    TIME(name " pack / oct's", CACHED, PACK(name), PACK("oct")),                                   \
        TIME(name " unpack / oct's", CACHED, UNPACK(name), UNPACK("oct"))
#define STRIDE(bytes)                                                                              \
    TIME("oct pack, stride " #bytes " / 12", CACHED,                                               \
         WITH(run_pack, .spec = "oct", .normal_stride = (bytes)), PACK("oct")),                    \
        TIME("oct unpack, stride " #bytes " / 12", CACHED,                                         \
             WITH(run_unpack, .spec = "oct", .normal_stride = (bytes)), UNPACK("oct"))

static const row rows[] = {
    FASTER("oct pack : meshoptimizer", CACHED, PACK("oct"), MESHOPT),
    FASTER("oct pack : meshoptimizer", FRAME, PACK("oct"), MESHOPT),
    FASTER("oct unpack : meshoptimizer", CACHED, UNPACK("oct"), PEER(meshopt_unpack)),
    FASTER("oct pack : textbook loop", CACHED, PACK("oct"), PEER(textbook_pack)),
    FASTER("oct unpack : textbook loop", CACHED, UNPACK("oct"), PEER(textbook_unpack)),
    FASTER("oct pack : lean loop", CACHED, PACK("oct"), PEER(lean_pack)),
    FASTER("oct unpack : lean loop", CACHED, UNPACK("oct"), PEER(lean_unpack)),
    FASTER("oct pack, AVX2 : lean loop for AVX2", CACHED,
           WITH(run_pack, .spec = "oct", .isa = NPK_ISA_AVX2), PEER(lean_pack_avx2)),
    FASTER("oct unpack, AVX2 : lean loop for AVX2", CACHED,
           WITH(run_unpack, .spec = "oct", .isa = NPK_ISA_AVX2), PEER(lean_unpack_avx2)),
    TIME("oct pack / streaming kernel", FRAME, PACK("oct"), PEER(stream_in),
         PEER(stream_in_uncached)),
    TIME("oct unpack / streaming kernel", FRAME, UNPACK("oct"), PEER(stream_out),
         PEER(stream_out_uncached)),
    FASTER("oct precise pack : meshoptimizer", CACHED, PACK("oct:precise=true"), MESHOPT),
    FASTER("oct, one normal a call : meshoptimizer", CACHED, WITH(pack_singly, .spec = "oct"),
           WITH(meshopt_pack_singly, .normal_stride = 16)),
    FASTER("oct header, one pack : meshoptimizer", CACHED, WITH(header_pack, .spec = "oct"),
           WITH(meshopt_pack_singly, .normal_stride = 16)),
    FASTER("oct header, one unpack : meshoptimizer", CACHED, WITH(header_unpack, .spec = "oct"),
           PEER(meshopt_unpack_singly)),
    AGAINST_OCT("hemioct"),
    AGAINST_OCT("naive"),
    AGAINST_OCT("stalker"),
    AGAINST_OCT("cryengine3"),
    AGAINST_OCT("stereographic"),
    STRIDE(16),
    STRIDE(32),
    STRIDE(48),
    TIME("oct pack, codes at stride 16 / tight", CACHED,
         WITH(run_pack, .spec = "oct", .code_stride = 16), PACK("oct")),
    TIME("oct unpack, codes at stride 16 / tight", CACHED,
         WITH(run_unpack, .spec = "oct", .code_stride = 16), UNPACK("oct")),
    FASTER("oct pack, two threads : one", CACHED, WITH(pack_twice_on_two_threads, .spec = "oct"),
           WITH(pack_twice_on_one_thread, .spec = "oct")),
    TIME("oct pack, each normal / of 8 million", 80000000, PACK("oct"),
         WITH(run_pack, .spec = "oct", .count = 8000000)),
    TIME("oct unpack, each normal / of 8 million", 80000000, UNPACK("oct"),
         WITH(run_unpack, .spec = "oct", .count = 8000000)),
    FASTER("hexband pack : meshoptimizer", CACHED, PACK("hexband"), MESHOPT),
    FASTER("hexband precise pack : meshoptimizer", CACHED, PACK("hexband:precise=true"), MESHOPT),
    TIME("hexband unpack / oct's", CACHED, UNPACK("hexband"), UNPACK("oct")),
    FASTER("meshopt pack : meshoptimizer", CACHED, PACK("meshopt"), MESHOPT),
    FASTER("draco pack : Draco", CACHED, PACK("draco"), PEER(draco_pack)),
    FASTER("cesium pack : Draco", CACHED, PACK("cesium"), PEER(draco_pack)),
    FASTER("template pack : meshoptimizer", CACHED, PACK("tools/bench/template/template.so"),
           MESHOPT),
    TIME("formula pack / oct's", CACHED, PACK("tools/bench/formula/formula.so"), PACK("oct")),
    TIME("formula unpack / oct's", CACHED, UNPACK("tools/bench/formula/formula.so"), UNPACK("oct")),
};

static npk_codec *open_at(const char *name, size_t code_size, uint32_t isa) {
    char *spec = spec_with(name, "bits", code_size == 2 ? "16" : "32");
    npk_codec *codec;
    npk_error error;
    if (open_target(&codec, NULL, spec, isa, &error) != NPK_OK)
        stop("%s", error.message);
    free(spec);
    return codec;
}

/* Each side has buffers of its own, holding the normals and their codes. */
static batch prepare(const side *who, size_t count, size_t code_size, bool smooth) {
    enum { PERIOD = 1 << 16 };
    static normal pattern[PERIOD];
    if (smooth)
        smooth_normals(pattern, PERIOD);
    else
        random_normals(pattern, PERIOD, WHOLE_SPHERE, &(uint64_t){1});
    count = who->count ? who->count : count;
    const size_t stride = who->normal_stride ? who->normal_stride : sizeof(normal);
    const size_t code_stride = who->code_stride ? who->code_stride : code_size;
    const batch b = {open_at(who->spec ? who->spec : "oct", code_size, who->isa),
                     allocate_aligned(count, who->spec ? code_stride : 8), /* Draco's two int32s */
                     code_stride,
                     allocate_aligned(count, stride),
                     stride,
                     count};
    for (size_t i = 0; i < count; i++)
        memcpy((char *)b.normals + i * stride, &pattern[i % PERIOD], sizeof(normal));
    run_pack(&b);
    return b;
}

double cell_seconds(void) {
    const char *given = getenv("CELL_SECONDS");
    return given ? strtod(given, NULL) : 0.2;
}

static void time_cell(const row *what, size_t code_size, bool smooth) {
    const side *sides[] = {&what->ours, &what->others[0], &what->others[1]};
    const size_t count = what->others[1].run ? 3 : 2;
    const bool repeats = what->ours.run == pack_twice_on_two_threads;
    batch batches[3];
    rival rivals[3];
    for (size_t i = 0; i < count; i++) {
        batches[i] = prepare(sides[i], what->count, code_size, smooth);
        rivals[i] =
            (rival){sides[i]->run, &batches[i], batches[i].count * (repeats ? 2 * REPEATS : 1), 0};
    }
    race(rivals, count, what->count == CACHED ? cell_seconds() : 1);
    const double ours = rivals[0].nanoseconds;
    const double other = fmin(rivals[1].nanoseconds, rivals[count - 1].nanoseconds);
    printf(" %6.2f%c %5.2f ns", what->as_time ? ours / other : other / ours,
           what->as_time ? ' ' : 'x', ours);
    fflush(stdout);
    for (size_t i = 0; i < count; i++) {
        npk_codec_close((npk_codec *)batches[i].codec);
        free(batches[i].codes);
        free(batches[i].normals);
    }
}

static void open_and_close(const void *context) {
    (void)context;
    npk_codec_close(open_at("oct", 2, 0));
}

/* As a tool does that sweeps an option, in one registry. */
static void open_distinct_specs(const void *count) {
    npk_registry *registry;
    npk_error error;
    if (npk_registry_open(&registry, NULL, &error) != NPK_OK)
        stop("%s", error.message);
    for (int i = 0; i < *(const int *)count; i++) {
        char spec[64];
        npk_codec *codec;
        snprintf(spec, sizeof spec, "stereographic:scale=1.%05d", i);
        if (npk_codec_open(&codec, registry, spec, &error) != NPK_OK)
            stop("%s", error.message);
        npk_codec_close(codec);
    }
    npk_registry_close(registry);
}

static void time_opening(void) {
    enum { ITEMS = 1 << 20 }; /* so many that a turn is one call */
    rival rivals[] = {{open_and_close, NULL, ITEMS, 0},
                      {open_distinct_specs, &(int){2000}, ITEMS, 0},
                      {open_distinct_specs, &(int){20000}, ITEMS, 0}};
    race(rivals, COUNT_OF(rivals), cell_seconds());
    printf("\nOpening and closing the registry and a codec: %.3f ms\n",
           rivals[0].nanoseconds * ITEMS / 1e6);
    printf("Opening 20,000 distinct specs / 2,000: %.1f\n",
           rivals[2].nanoseconds / rivals[1].nanoseconds);
}

static bool is_wanted(const row *what, char *const *picks) {
    if (what->ours.isa & ~npk_isas())
        return false;
    for (char *const *pick = picks; *pick; pick++)
        if (strstr(what->title, *pick))
            return true;
    return !*picks;
}

int main(int argc, char **argv) {
    npk_codec *codec = open_at("oct", 2, 0);
    printf(
        "normpack on %s. \"a : b\" is how many times as fast a is, and \"a / b\" how many times\n"
        "as long it takes; then our time for each normal. meshoptimizer reads four floats a\n"
        "normal and decodes in place to snorm; no peer guards its input.\n\n",
        npk_isa_name(npk_codec_instance(codec)->isa));
    npk_codec_close(codec);
    printf("%49s%17s%17s%17s%17s\n", "normals", "16 bits, smooth", "16 bits, random",
           "32 bits, smooth", "32 bits, random");
    for (const row *what = rows; what < rows + COUNT_OF(rows); what++) {
        if (!is_wanted(what, argv + 1))
            continue;
        printf("%-40s%9zu", what->title, what->count);
        for (int cell = 0; cell < 4; cell++)
            time_cell(what, cell < 2 ? 2 : 4, cell % 2 == 0);
        putchar('\n');
    }
    for (int i = argc > 1; i < argc; i++)
        time_frames(i ? argv[i] : "");
    time_opening();
    return EXIT_SUCCESS;
}
