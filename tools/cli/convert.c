#include "convert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <tools/base/protect.h>
#include <tools/formats/baked.h>
#include <tools/formats/formats.h>
#include <tools/formats/index.h>
#include <tools/formats/raw.h>
#include <tools/formats/read.h>
#include <tools/formats/recorded.h>

#include "source.h"

typedef struct {
    const char *in, *out;
    const npk_codec *from, *to;
    bool flip_y, strict;
    bool copies; /* the codes are already right, and repacking could move them */
    bool bakes;
    writer *file;
    image_size size;
    uint64_t count;
    code_index index; /* the input's, if it has a path; then the output's */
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
    job->count += count;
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

static npk_codec *open_input_codec(conversion *job, const arguments *given, const char *flag) {
    const char *spec = flag_value(given, flag), *index_path = flag_value(given, "index");
    require_format(job->in, KEEP_CODES);
    if (!index_path && is_png(job->in))
        return open_baked_codec(job->in, spec, flag);
    if (!index_path && !spec)
        refuse(job->in, "only a baked PNG names its codec; give --%s SPEC or --index FILE", flag);
    if (!index_path)
        return open_codec_for(job->in, spec);

    job->index = read_index(index_path);
    npk_codec *codec = open_recorded_codec(index_path, "the index's", job->index.spec, spec, flag);
    if (npk_codec_code_size(codec) != job->index.code_size)
        refuse(index_path, "its code_size is %zu, but the codes of %s take %zu bytes",
               job->index.code_size, job->index.spec, npk_codec_code_size(codec));
    if (is_png(job->in))
        require_baked_with(job->in, codec);
    return codec;
}

static void read_indexed_codes(conversion *job, uint32_t width, const sink *to) {
    const code_index *index = &job->index;
    const bool is_raw = format_of(job->in)->read_codes == read_raw_codes;
    struct stat status;
    if (index->path && is_raw && stat(job->in, &status) == 0 && S_ISREG(status.st_mode)) {
        const uint64_t size = (uint64_t)status.st_size;
        if (size % index->code_size || size / index->code_size != index->count)
            refuse(job->in,
                   "it has %" PRIu64 " bytes, but %s is the index of %" PRIu64
                   " codes of %zu bytes each",
                   size, index->path, index->count, index->code_size);
        width = width ? width : index->size.width;
    }
    read_codes(&(code_source){job->in, job->from, width}, to);
    if (index->path && job->count != index->count)
        refuse(job->in, "it has %" PRIu64 " codes, but %s is the index of %" PRIu64, job->count,
               index->path, index->count);
}

/* `index_file` may be NULL. */
static void close_outputs(conversion *job, output *index_file) {
    const bool keep = !has_failed(job);
    if (index_file && keep) {
        if (!job->index.parts)
            add_to_index(&job->index, &(mesh_part){.count = job->count});
        write_index(index_file, &(code_index){.spec = (char *)npk_codec_spec(job->to),
                                              .code_size = npk_codec_code_size(job->to),
                                              .count = job->count,
                                              .size = job->size,
                                              .parts = job->index.parts});
        flush_output(index_file);
    }
    close_writer(job->file, keep);
    if (index_file)
        (keep ? commit_output : discard_output)(index_file);
}

int convert(const arguments *given, const char *from_flag, const char *to_flag) {
    const char *to_spec = to_flag ? required_flag(given, to_flag) : NULL;
    conversion job = {.in = given->operands[0],
                      .out = required_flag(given, "output"),
                      .flip_y = flag_value(given, "flip-y") != NULL,
                      .strict = flag_value(given, "strict") != NULL};
    npk_codec *from = from_flag ? open_input_codec(&job, given, from_flag) : NULL;
    npk_codec *to = to_spec ? open_codec_for(job.out, to_spec) : NULL;
    job.from = from;
    job.to = to;
    job.copies = from && to && !job.flip_y && strcmp(npk_codec_spec(from), npk_codec_spec(to)) == 0;
    job.bakes = to && is_png(job.out);
    const uint32_t width = (uint32_t)integer_flag(given, "width", 0, 1, LONGEST_SIDE);

    protect_input(job.in, "the input");
    job.file = open_writer(job.out, to, depth_flag(given));
    const char *index_path = flag_value(given, from ? "write-index" : "index");
    output *index_file = index_path ? open_output(index_path, "the index to write") : NULL;
    const sink steps = {begin, take, &job};
    if (from) {
        read_indexed_codes(&job, width, &steps);
    } else {
        normal_source source = source_from(given);
        source.width = width;
        source.take_part = index_file ? add_to_index : NULL;
        source.part_context = &job.index;
        read_normals(&source, &steps);
    }
    close_outputs(&job, index_file);
    free_index(&job.index);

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
