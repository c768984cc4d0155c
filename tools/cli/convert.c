#include "convert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <tools/formats/baked.h>
#include <tools/formats/codes.h>
#include <tools/formats/normals.h>
#include <tools/formats/writer.h>

typedef struct {
    const char *in, *out;
    const npk_codec *from, *to;
    bool flip_y, strict;
    bool copies; /* the codes are already right, and repacking could move them */
    bool bakes;
    writer *file;
    image_size size;
    npk_tally tally;
    uint64_t behind; /* normals outside the hemisphere that `to` faces */
} conversion;

static void begin(void *context, image_size size) {
    conversion *job = context;
    job->size = size;
    begin_writing(job->file, size);
}

static bool has_failed(const conversion *job) {
    return job->strict && (job->tally.invalid || job->tally.out_of_domain);
}

static void count_behind(conversion *job, const normal *normals, size_t count) {
    const float facing = (float)npk_codec_request(job->to)->facing;
    for (size_t i = 0; i < count; i++)
        job->behind += normals[i].z * facing < 0;
}

static void take(void *context, void *items, size_t count) {
    conversion *job = context;
    normal unpacked[LONGEST_RUN], *normals = job->from ? unpacked : items;
    uint32_t packed[LONGEST_RUN];
    if (job->from)
        npk_unpack(job->from, (float *)normals, 0, items, 0, count);
    for (size_t i = 0; job->flip_y && i < count; i++)
        normals[i].y = 0 - normals[i].y; /* never -0, which some folds tell from 0 */
    if (job->bakes)
        count_behind(job, normals, count);
    if (job->to && !job->copies)
        npk_pack(job->to, packed, 0, (const float *)normals, 0, count, &job->tally);
    if (!has_failed(job))
        write_items(job->file, job->copies ? items : job->to ? (void *)packed : normals, count);
}

static void warn_of(const conversion *job, uint64_t count, uint64_t first, const char *fault) {
    char place[64] = "";
    if (job->size.width)
        snprintf(place, sizeof place, " (column %" PRIu64 ", row %" PRIu64 ")",
                 first % job->size.width, first / job->size.width);
    if (count)
        warn_about(job->in,
                   "%" PRIu64 " of %" PRIu64 " normals %s %s; the first is at index %" PRIu64 "%s",
                   count, job->tally.count, count == 1 ? "is" : "are", fault, first, place);
}

static void warn_of_tally(const conversion *job) {
    const npk_tally *tally = &job->tally;
    const bool faces_up = npk_codec_request(job->to)->facing > 0;
    char fault[200];
    snprintf(fault, sizeof fault, "invalid (zero, NaN or infinite), and packed as %cz",
             faces_up ? '+' : '-');
    warn_of(job, tally->invalid, tally->first_invalid, fault);

    float z_min, z_max;
    npk_codec_domain(job->to, &z_min, &z_max);
    snprintf(fault, sizeof fault,
             "outside the domain of %s, %g <= z <= %g, and will come back wrong",
             npk_codec_scheme(job->to)->name, z_min + 0.0, z_max + 0.0);
    warn_of(job, tally->out_of_domain, tally->first_out_of_domain, fault);
    if (tally->out_of_domain > tally->count / 4 * 3 + 2)
        warning("most of them point away from the codec; try facing=%cz", faces_up ? '-' : '+');
}

static unsigned depth_flag(const arguments *given) {
    const char *depth = flag_value(given, "depth");
    if (depth && strcmp(depth, "8") != 0 && strcmp(depth, "16") != 0)
        stop("--depth must be 8 or 16, not \"%s\"", depth);
    return (unsigned)integer_flag(given, "depth", 0, 8, 16);
}

int convert(const arguments *given, npk_codec *from, npk_codec *to) {
    conversion job = {.in = given->operands[0],
                      .out = required_flag(given, "output"),
                      .from = from,
                      .to = to,
                      .flip_y = flag_value(given, "flip-y") != NULL,
                      .strict = flag_value(given, "strict") != NULL};
    job.copies = from && to && !job.flip_y && strcmp(npk_codec_spec(from), npk_codec_spec(to)) == 0;
    job.bakes = to && kind_of(job.out) == KIND_PNG;
    const uint32_t width = (uint32_t)integer_flag(given, "width", 0, 1, LONGEST_SIDE);

    job.file = open_writer(job.out, to, depth_flag(given));
    const sink steps = {begin, take, &job};
    if (from)
        read_codes(job.in, from, width, &steps);
    else
        read_normals(
            &(normal_source){job.in, flag_value(given, "layer"), flag_value(given, "range"), width},
            &steps);
    close_writer(job.file, !has_failed(&job));

    if (to)
        warn_of_tally(&job);
    if (has_failed(&job))
        warning("--strict: the output is not written");
    else if (job.bakes)
        warn_of_filtering(job.out, to, job.behind);
    npk_codec_close(from);
    npk_codec_close(to);
    return has_failed(&job) ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}
