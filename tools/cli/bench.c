#include <stdlib.h>
#include <string.h>

#include <tools/bench/gpu.h>
#include <tools/measure/frame-timing.h>

#include "source.h"
#include <tools/base/catalog.h>
#include <tools/base/text.h>

static const struct {
    const char *titles[2], *key; /* of normals, and of tangent frames */
    size_t count;
} batches[] = {{{"4,096 normals", "4,096 frames"}, "cached", 4096},
               {{"3840x2160", "3840x2160"}, "frame", (size_t)3840 * 2160}};

enum { BATCHES = COUNT_OF(batches) };

typedef struct {
    npk_codec **codecs;
    npk_frame **frames; /* NULL without tangent bits */
    uint32_t tangent_bits;
    char **names;
    size_t count;
    speed *speeds[BATCHES];
} timings;

static void measure(timings *all) {
    const size_t most = batches[BATCHES - 1].count;
    normal *normals = allocate(most, sizeof *normals);
    random_normals(normals, most, WHOLE_SPHERE, &(uint64_t){1});
    for (size_t b = 0; b < BATCHES; b++) {
        show_progress(b + 1, BATCHES, batches[b].titles[all->frames != NULL]);
        all->speeds[b] = allocate(all->count, sizeof(speed));
        if (all->frames)
            time_frame_codes(all->speeds[b], all->frames, all->count, normals, batches[b].count, 1);
        else
            time_codecs(all->speeds[b], all->codecs, all->count, normals, batches[b].count, 1);
    }
    clear_progress();
    free(normals);
}

static const char *isa_of(const npk_codec *codec) {
    return npk_isa_name(npk_codec_instance(codec)->isa);
}

static void print_as_json(const timings *all) {
    json_t *rows = json_array();
    for (size_t i = 0; i < all->count; i++) {
        json_t *row = json_pack("{ss,ss}", "spec", npk_codec_spec(all->codecs[i]), "isa",
                                isa_of(all->codecs[i]));
        if (all->frames)
            json_object_set_new(row, "tangent_bits", json_integer(all->tangent_bits));
        for (size_t b = 0; b < BATCHES; b++)
            json_object_set_new(row, batches[b].key,
                                json_pack("{sI,sf,sf}", "count", (json_int_t)batches[b].count,
                                          "pack_ns", all->speeds[b][i].pack_ns, "unpack_ns",
                                          all->speeds[b][i].unpack_ns));
        json_array_append_new(rows, row);
    }
    print_json(json_pack("{so}", "codecs", rows));
}

static void print_as_table(const timings *all) {
    const char *item = all->frames ? "frame" : "normal";
    printf("Nanoseconds for each %s: one thread, random %ss, the best of many turns.\n", item,
           item);
    if (all->frames)
        printf("Each has the codec's bits, %u for the tangent's angle and 1 for its sign.\n",
               all->tangent_bits);
    putchar('\n');
    for (size_t b = 0; b < BATCHES; b++)
        printf("%16s ", batches[b].titles[all->frames != NULL]);
    putchar('\n');
    for (size_t b = 0; b < BATCHES; b++)
        printf("%8s%8s ", "pack", "unpack");
    printf(" bits  isa     codec\n");
    for (size_t i = 0; i < all->count; i++) {
        for (size_t b = 0; b < BATCHES; b++)
            printf("%8.3f%8.3f ", all->speeds[b][i].pack_ns, all->speeds[b][i].unpack_ns);
        printf(" %4u  %-7s ", npk_codec_request(all->codecs[i])->bits, isa_of(all->codecs[i]));
        put_printable(all->names[i], stdout);
        putchar('\n');
    }
}

/* Of the config's codecs, those that leave no room for the tangent are left out. */
static void open_frames(timings *all, bool are_named) {
    all->frames = allocate(all->count, sizeof(npk_frame *));
    size_t kept = 0;
    npk_error error;
    for (size_t i = 0; i < all->count; i++) {
        npk_codec *codec = all->codecs[i];
        char *name = all->names[i];
        all->names[i] = NULL;
        if (npk_frame_open(&all->frames[kept], codec, all->tangent_bits, &error) == NPK_OK) {
            all->codecs[kept] = codec;
            all->names[kept++] = name;
            continue;
        }
        if (are_named)
            stop("%s", error.message);
        warning("leaving out %s: %s", name, error.message);
        npk_codec_close(codec);
        free(name);
    }
    if (!(all->count = kept))
        stop("no codec in the config leaves room for %u tangent bits", all->tangent_bits);
}

static int run(const arguments *given) {
    if (flag_value(given, "gpu") && flag_value(given, "tangent-bits"))
        stop("--gpu times a G-buffer of normals, which has no tangents; leave out --tangent-bits");
    timings all = {.tangent_bits = tangent_bits_flag(given, "tangent-bits"),
                   .names = flag_value(given, "codec") ? NULL : usable_entries()};
    for (size_t i = 0; flag_at(given, "codec", i); i++)
        append_text(&all.names, text_of("%s", flag_at(given, "codec", i)));
    while (all.names && all.names[all.count])
        all.count++;
    if (!all.names || !all.count)
        stop("the config has no codec that opens; normpack list says why");
    all.codecs = allocate(all.count, sizeof(npk_codec *));
    for (size_t i = 0; i < all.count; i++)
        all.codecs[i] = open_codec(all.names[i]);
    if (all.tangent_bits)
        open_frames(&all, flag_value(given, "codec"));

    int status = EXIT_SUCCESS;
    if (flag_value(given, "gpu")) {
        status = bench_gpu(all.codecs, all.count, flag_value(given, "json"));
    } else {
        measure(&all);
        (flag_value(given, "json") ? print_as_json : print_as_table)(&all);
    }
    for (size_t b = 0; b < BATCHES; b++)
        free(all.speeds[b]);
    for (size_t i = 0; i < all.count; i++) {
        npk_frame_close(all.frames ? all.frames[i] : NULL);
        npk_codec_close(all.codecs[i]);
    }
    free(all.frames);
    free(all.codecs);
    free_texts(all.names);
    return status;
}

const command bench_command = {
    .name = "bench",
    .usage = "[--codec SPEC]... [--tangent-bits N | --gpu] [--json]",
    .summary = "Time codecs side by side",
    .example = "normpack bench --codec oct --codec ./my-codec.so",
    .flags = (const flag[]){{.name = "codec",
                             .value = "SPEC",
                             .help = "a codec to time (default: all); repeat for more",
                             .repeats = true},
                            {.name = "tangent-bits",
                             .value = "N",
                             .help = "time tangent frames, with N bits for the angle"},
                            {.name = "gpu",
                             .help = "time each shader in a 3840x2160 decode-and-light pass"},
                            {.name = "json", .help = "print JSON"},
                            {0}},
    .run = run,
};
