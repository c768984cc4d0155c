/* Tangent frames beside meshoptimizer's filter on a stream of normals and a stream of tangents. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <meshoptimizer.h>

#include <tools/base/support.h>
#include <tools/base/tangents.h>
#include <tools/base/target.h>

#include "peers.h"

enum { COUNT = 4096 };

typedef struct {
    npk_frame *format; /* NULL for the peer, whose normals have four floats */
    size_t peer_stride;
    char *codes;
    float *normals, *tangents;
} streams;

static void pack(const void *context) {
    const streams *s = context;
    npk_frame_pack(s->format, s->codes, 0, s->normals, 0, s->tangents, 0, COUNT, NULL);
}

static void unpack(const void *context) {
    const streams *s = context;
    npk_frame_unpack(s->format, s->normals, 0, s->tangents, 0, s->codes, 0, COUNT);
}

static void peer_pack(const void *context) {
    const streams *s = context;
    const int bits = 2 * (int)s->peer_stride;
    meshopt_encodeFilterOct(s->codes, COUNT, s->peer_stride, bits, s->normals);
    meshopt_encodeFilterOct(s->codes + COUNT * s->peer_stride, COUNT, s->peer_stride, bits,
                            s->tangents);
}

static void peer_unpack(const void *context) {
    const streams *s = context;
    meshopt_decodeFilterOct(s->codes, COUNT, s->peer_stride);
    meshopt_decodeFilterOct(s->codes + COUNT * s->peer_stride, COUNT, s->peer_stride);
}

/* Smooth tangents point along the curve of their normals. */
static streams prepare(npk_frame *format, size_t peer_stride, bool smooth) {
    static normal normals[COUNT];
    static tangent_frame frames[COUNT];
    uint64_t seed = 1;
    smooth ? smooth_normals(normals, COUNT) : random_normals(normals, COUNT, WHOLE_SPHERE, &seed);
    with_random_tangents(frames, normals, COUNT, &seed);
    const streams s = {format, peer_stride, allocate_aligned(COUNT, 2 * peer_stride),
                       allocate_aligned(COUNT, 4 * sizeof(float)),
                       allocate_aligned(COUNT, 4 * sizeof(float))};
    for (size_t i = 0; i < COUNT; i++) {
        const normal t = smooth ? across_normal(normals[i], normals[(i + 1) % COUNT]) : frames[i].t;
        const float tangent[] = {t.x, t.y, t.z, smooth ? 1 : frames[i].w};
        memcpy(s.normals + i * (format ? 3 : 4), &normals[i], sizeof(normal));
        memcpy(s.tangents + i * 4, tangent, sizeof tangent);
    }
    (format ? pack : peer_pack)(&s);
    return s;
}

static void time_cell(const char *name, bool packs, bool wide, bool smooth) {
    const bool is_oct = strcmp(name, "oct") == 0;
    char *spec = spec_with(name, "bits", !wide ? "16" : is_oct ? "22" : "20");
    npk_codec *codec;
    npk_frame *format;
    npk_error error;
    const uint32_t tangent_bits = !wide ? 7 : is_oct ? 9 : 11;
    if (open_target(&codec, NULL, spec, 0, &error) != NPK_OK ||
        npk_frame_open(&format, codec, tangent_bits, &error) != NPK_OK)
        stop("%s", error.message);
    const streams sides[] = {prepare(format, wide ? 8 : 4, smooth),
                             prepare(NULL, wide ? 8 : 4, smooth)};
    rival rivals[] = {{packs ? pack : unpack, &sides[0], COUNT, 0},
                      {packs ? peer_pack : peer_unpack, &sides[1], COUNT, 0}};
    race(rivals, 2, cell_seconds());
    printf(" %6.2fx %5.2f ns", rivals[1].nanoseconds / rivals[0].nanoseconds,
           rivals[0].nanoseconds);
    fflush(stdout);
    for (size_t i = 0; i < 2; i++) {
        free(sides[i].codes);
        free(sides[i].normals);
        free(sides[i].tangents);
    }
    npk_frame_close(format);
    npk_codec_close(codec);
    free(spec);
}

void time_frames(const char *wanted) {
    bool has_heading = false;
    for (int row = 0; row < 4; row++) {
        const char *name = row < 2 ? "oct" : "hexband";
        char *title = text_of("%s frames %s : meshoptimizer", name, row % 2 ? "unpack" : "pack");
        if (strstr(title, wanted)) {
            if (!has_heading)
                printf("\n%49s%17s%17s%17s%17s\n", "frames", "24 bits, smooth", "24 bits, random",
                       "32 bits, smooth", "32 bits, random");
            has_heading = true;
            printf("%-40s%9d", title, COUNT);
            for (int cell = 0; cell < 4; cell++)
                time_cell(name, row % 2 == 0, cell >= 2, cell % 2 == 0);
            putchar('\n');
        }
        free(title);
    }
}
