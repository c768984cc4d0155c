#include "convert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <tools/base/catalog.h>
#include <tools/base/digest.h>
#include <tools/base/protect.h>
#include <tools/formats/formats.h>
#include <tools/formats/image/baked.h>
#include <tools/formats/index.h>
#include <tools/formats/read.h>
#include <tools/formats/recorded.h>

#include "faults.h"
#include "source.h"

typedef struct {
    const char *in, *out;
    coding from, to;          /* without a codec on the side that has floats */
    npk_codec *texture_codec; /* if the user names it; a texture is read as normals */
    bool flip_y;
    bool copies; /* the codes are already right, and repacking could move them */
    bool bakes;
    bool doubts_spare; /* nothing says what the spare code means in the input */
    writer *file;
    image_size size;
    uint64_t count;
    uint64_t digest_in, digest_out; /* each only if there is an index for it */
    output *index_file;             /* may be NULL */
    code_index index;               /* the input's, if it has a path; then the output's */
    faults found;
} conversion;

static void begin(void *context, image_size size) {
    conversion *job = context;
    job->size = size;
    begin_writing(job->file, size);
}

static void refuse_spare_code(const conversion *job, const void *codes, size_t count) {
    const size_t place = find_spare_code(&job->from, codes, count);
    if (place < count)
        refuse(job->in,
               "index %" PRIu64 " has the spare code: --spare reads it as no normal, and "
               "--no-spare as the normal that another encoder may have meant",
               job->count + place);
}

static void take(void *context, void *given, size_t count) {
    conversion *job = context;
    tangent_frame unpacked[LONGEST_RUN]; /* or normals */
    uint32_t packed[LONGEST_RUN];
    void *items = job->from.codec ? unpacked : given;
    if (job->doubts_spare)
        refuse_spare_code(job, given, count);
    job->count += count;
    if (job->index.has_digest)
        job->digest_in = with_bytes(job->digest_in, given, count * code_size_of(&job->from));
    if (job->from.codec)
        unpack_items(&job->from, items, given, count);
    if (job->flip_y)
        flip_items(items, count, job->to.tangent_bits);
    if (job->to.codec)
        count_sides(&job->found, &job->to, items, count, job->bakes);
    if (job->to.codec && !job->copies)
        pack_items(&job->to, packed, items, count, &job->found.tally);
    const void *result = job->copies ? given : job->to.codec ? packed : items;
    if (job->index_file)
        job->digest_out = with_bytes(job->digest_out, result, count * code_size_of(&job->to));
    write_items(job->file, result, count);
}

static unsigned depth_flag(const arguments *given) {
    const char *depth = flag_value(given, "depth");
    if (depth && strcmp(depth, "8") != 0 && strcmp(depth, "16") != 0)
        stop("--depth must be 8 or 16, not \"%s\"", depth);
    return (unsigned)integer_flag(given, "depth", 0, 8, 16);
}

static coding open_indexed_coding(conversion *job, const arguments *given, const char *flag) {
    job->index = read_index(flag_value(given, "index"));
    const coding codes = open_index_coding(&job->index, flag_value(given, flag), flag,
                                           tangent_bits_flag(given, "tangent-bits"));
    if (codes.frame)
        require_frames(job->in, READ_CODES);
    char *own = recorded_spec(job->in);
    if (own && strcmp(own, npk_codec_spec(codes.codec)) != 0)
        refuse(job->in, "the index, with %s, contradicts the file's own spec, %s",
               npk_codec_spec(codes.codec), own);
    free(own);
    return codes;
}

static void refuse_misplaced_flags(const arguments *given, bool is_texture) {
    static const char *const names[][4] = {{"level", "channels", "gamma", "background"},
                                           {"index", "tangent-bits", "to-tangent-bits", "width"}};
    for (size_t i = 0; i < COUNT_OF(*names); i++)
        if (flag_value(given, names[is_texture][i]))
            refuse(given->operands[0], "--%s is %sfor a texture", names[is_texture][i],
                   is_texture ? "not " : "");
}

static coding open_input_coding(conversion *job, const arguments *given, const char *flag) {
    const bool is_texture = format_for(job->in, READ_CODES)->container;
    refuse_misplaced_flags(given, is_texture);
    if (is_texture) {
        job->texture_codec = flag_value(given, flag) ? open_texture_codec(given, flag) : NULL;
        return (coding){0};
    }
    require_format(job->in, READ_CODES);
    if (flag_value(given, "index"))
        return open_indexed_coding(job, given, flag);
    const char *spec = flag_value(given, flag);
    const uint32_t bits = tangent_bits_flag(given, "tangent-bits");
    if (bits)
        require_frames(job->in, READ_CODES);
    char *own = recorded_spec(job->in);
    if (!own && !spec)
        refuse(job->in, "it names no codec; give --%s SPEC or --index FILE%s", flag,
               format_of(job->in)->read_spec
                   ? " if it holds codes and an editor dropped its text. If it is a normal map, "
                     "pack reads it"
                   : "");
    npk_codec *codec = own ? open_recorded_codec(job->in, "the file's", own, spec, flag)
                           : open_codec_for(job->in, READ_CODES, spec);
    free(own);
    return open_coding(codec, bits);
}

/* Frames stay frames. */
static coding open_output_coding(const conversion *job, const arguments *given, const char *spec) {
    const uint32_t kept =
        job->from.codec ? job->from.tangent_bits : tangent_bits_flag(given, "tangent-bits");
    const uint32_t changed = tangent_bits_flag(given, "to-tangent-bits");
    if (changed && !kept)
        stop("--to-tangent-bits is for frames; give the input's --tangent-bits, or its --index");
    return spec ? open_coding(open_codec_for(job->out, WRITE_CODES, spec), changed ? changed : kept)
                : (coding){.tangent_bits = kept};
}

static void settle_spare_code(conversion *job, const arguments *given) {
    const bool wants = flag_value(given, "spare"), declines = flag_value(given, "no-spare");
    if (wants && declines)
        stop("--spare and --no-spare contradict each other");
    const bool uses = wants || (job->from.uses_spare && !declines);
    job->from.uses_spare = false;
    if (uses && job->from.codec)
        use_spare_code(&job->from);
    if (uses && job->to.codec)
        use_spare_code(&job->to);
    job->doubts_spare = job->from.codec && !uses && !declines && !job->copies;
}

static void read_indexed_codes(conversion *job, uint32_t width, const sink *to) {
    const code_index *index = &job->index;
    const bool is_raw = format_for(job->in, READ_CODES)->traits & IS_RAW;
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
    read_codes(&(code_source){job->in, job->from.codec, code_size_of(&job->from), width}, to);
    if (index->path)
        require_indexed_codes(index, job->in, job->count, job->digest_in);
}

static void write_own_index(conversion *job) {
    if (!job->index.parts)
        add_to_index(&job->index, &(mesh_part){.count = job->count});
    code_index own = {.spec = (char *)npk_codec_spec(job->to.codec),
                      .tangent_bits = job->to.tangent_bits,
                      .code_size = code_size_of(&job->to),
                      .count = job->count,
                      .uses_spare = job->to.uses_spare,
                      .digest = job->digest_out,
                      .size = job->size,
                      .parts = job->index.parts};
    npk_codec_spare_code(job->to.codec, &own.spare_code);
    write_index(job->index_file, &own);
    flush_output(job->index_file);
}

static void close_outputs(conversion *job, bool keep) {
    if (job->index_file && keep)
        write_own_index(job);
    close_writer(job->file, keep);
    if (job->index_file)
        (keep ? commit_output : discard_output)(job->index_file);
}

/* `shader SPEC` would print the storage that the format has replaced. */
static void tell_of_baking(const conversion *job, const char *asked) {
    npk_codec *plain = open_codec(asked);
    const char *written = npk_codec_spec(job->to.codec);
    char *name = printable(job->out);
    if (strcmp(npk_codec_spec(plain), written) != 0)
        inform(
            "%s holds %s, which is how a GPU samples it; for its decoder, give `normpack shader` "
            "this file",
            name, written);
    free(name);
    npk_codec_close(plain);
}

int convert(const arguments *given, const char *from_flag, const char *to_flag) {
    const char *to_spec = to_flag ? required_flag(given, to_flag) : NULL;
    conversion job = {.in = given->operands[0],
                      .out = required_flag(given, "output"),
                      .flip_y = flag_value(given, "flip-y") != NULL,
                      .digest_in = EMPTY_DIGEST,
                      .digest_out = EMPTY_DIGEST};
    if (from_flag)
        job.from = open_input_coding(&job, given, from_flag);
    job.to = open_output_coding(&job, given, to_spec);
    const npk_codec *from = job.from.codec, *to = job.to.codec;
    job.copies = from && to && !job.flip_y && is_same_coding(&job.from, &job.to);
    settle_spare_code(&job, given);
    job.bakes = to && format_of(job.out)->storage;
    const uint32_t width = (uint32_t)integer_flag(given, "width", 0, 1, LONGEST_SIDE);

    protect_input(job.in, "the input");
    job.file = open_writer(job.out, &job.to, depth_flag(given));
    const char *index_path = flag_value(given, from_flag ? "write-index" : "index");
    job.index_file = index_path ? open_index(index_path) : NULL;
    const sink steps = {begin, take, &job};
    if (from) {
        read_indexed_codes(&job, width, &steps);
    } else {
        normal_source source = source_from(given);
        source.width = width;
        source.codec = job.texture_codec;
        source.floats = floats_of(&job.to);
        source.take_part = job.index_file ? add_to_index : NULL;
        source.part_context = &job.index;
        read_normals(&source, &steps);
    }

    if (to)
        judge_faults(&job.found, &job.to, job.in, job.size, flag_value(given, "allow-outside"));
    if (job.bakes)
        tell_of_filtering(job.out, to, count_behind(&job.found, to));
    const bool keep = !has_failed_strict();
    close_outputs(&job, keep);
    if (!keep)
        inform("--strict: the output is not written");
    else if (job.bakes)
        tell_of_baking(&job, to_spec);
    free_index(&job.index);
    npk_codec_close(job.texture_codec);
    close_coding(&job.from);
    close_coding(&job.to);
    return keep ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}
