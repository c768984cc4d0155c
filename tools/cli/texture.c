#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tools/base/protect.h>
#include <tools/formats/read.h>
#include <tools/formats/texture/chain.h>

#include "convert.h"
#include "source.h"

typedef struct {
    const char *in, *out;
    const texture_container *container;
    npk_texture_options options;
    npk_codec *codec; /* NULL for plain x and y */
    npk_texture *texture;
    bool flip_y, has_mips;
    unsigned threads;
    texture_header header;
    uint8_t *levels[MOST_LEVELS];
    mip_chain *chain;
    uint64_t total, done, invalid_pixels;
} texture_job;

static void take_block_size(npk_texture_options *options, const char *text) {
    char *end;
    const unsigned long width = strtoul(text, &end, 10);
    const unsigned long height = *end == 'x' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || !width || !height || (width | height) > UINT8_MAX)
        stop("--block must be a size such as 6x6, not \"%s\"", text);
    options->block_width = (uint32_t)width;
    options->block_height = (uint32_t)height;
}

static npk_texture_options options_from(const arguments *given) {
    static const uint32_t formats[] = {NPK_FORMAT_BC5, NPK_FORMAT_EAC, NPK_FORMAT_ASTC,
                                       NPK_FORMAT_RG8, NPK_FORMAT_RG16};
    static const uint32_t efforts[] = {NPK_EFFORT_DEFAULT, NPK_EFFORT_FAST, NPK_EFFORT_BEST};
    npk_texture_options options = {.size = sizeof options,
                                   .format = formats[choice_flag(given, "format")],
                                   .flags = (flag_value(given, "signed") ? NPK_TEXTURE_SIGNED : 0) |
                                            (flag_value(given, "wrap") ? NPK_TEXTURE_WRAP : 0),
                                   .effort = efforts[choice_flag(given, "effort")],
                                   .rdo = (float)real_flag(given, "rdo", 0, 1, 100)};
    if (flag_value(given, "block"))
        take_block_size(&options, flag_value(given, "block"));
    return options;
}

static void plan(texture_job *job, const arguments *given) {
    texture_header *header = &job->header;
    job->container = format_of(job->out)->container;
    if (!job->container)
        refuse(job->out, "a texture is written to a .ktx2 or a .dds file");
    if (flag_value(given, "codec"))
        job->codec = open_map_codec(flag_value(given, "codec"));
    npk_error error;
    if (npk_texture_open(&job->texture, job->codec, &job->options, &error) != NPK_OK)
        stop("%s", error.message);
    header->format = format_for_options(&job->options);
    header->has_zstd = flag_value(given, "zstd") != NULL;
    if (!job->container->holds(header->format) || (header->has_zstd && !job->container->has_zstd))
        refuse(job->out, "a %s cannot hold %s; write a .ktx2", job->container->name,
               job->container->holds(header->format) ? "zstd" : header->format->name);
    const char *spec = job->codec ? npk_codec_spec(job->codec) : PLAIN_SPEC;
    if (snprintf(header->spec, sizeof header->spec, "%s", spec) > LONGEST_SPEC)
        refuse(job->out, "a texture holds a spec of up to %d bytes", LONGEST_SPEC);
}

static void begin(void *context, image_size size) {
    texture_job *job = context;
    texture_header *header = &job->header;
    if (!size.width)
        refuse(job->in, "a texture is made from an image, or from a raw file with --width");
    header->size = size;
    header->level_count = job->has_mips ? npk_texture_levels(size.width, size.height) : 1;
    for (uint32_t i = 0; i < header->level_count; i++) {
        header->levels[i].size = bytes_of_image(header->format, size_of_level(size, i));
        job->levels[i] = allocate(header->levels[i].size, 1);
    }
    job->total = (uint64_t)size.width * size.height;
}

static void add_texels(texture_job *job, const void *texels, size_t count, uint32_t type) {
    const texture_header *header = &job->header;
    if (count > job->total - job->done)
        refuse(job->in, "its size changed while it was read");
    if (!job->chain) {
        const npk_image map = {.size = sizeof map,
                               .width = header->size.width,
                               .height = header->size.height,
                               .type = type,
                               .channels = type == NPK_SAMPLE_U8 ? 4 : 3,
                               .flags = job->flip_y ? NPK_IMAGE_FLIP_Y : 0};
        job->chain = begin_chain(job->texture, map, header->level_count, job->levels, job->threads);
    }
    add_to_chain(job->chain, texels, count);
    job->done += count;
}

static void take_pixels(void *context, const void *pixels, size_t count, size_t invalid) {
    texture_job *job = context;
    job->invalid_pixels += invalid;
    add_texels(job, pixels, count, NPK_SAMPLE_U8);
    note_progress(job->in, job->done, job->total);
}

/* Whole numbers have no zero, so the two middle ones both mean it. The library does the same with
 * pixels. */
static void make_flat_exact(normal *n, size_t count) {
    for (; count--; n++) {
        const float x = fabsf(n->x);
        if (x == fabsf(n->y) && (x == 1.0f / UINT8_MAX || x == 1.0f / UINT16_MAX))
            n->x = n->y = 0;
    }
}

static void take_normals(void *context, void *normals, size_t count) {
    texture_job *job = context;
    if (job->header.format->is_signed)
        make_flat_exact(normals, count);
    add_texels(job, normals, count, NPK_SAMPLE_FLOAT);
}

static void judge_texels(const texture_job *job, const npk_texture_tally *tally) {
    npk_error error;
    if (tally->invalid == tally->count)
        reject_for(job->in, text_of("it holds no normal: each is zero, NaN or infinite"));
    if (npk_texture_check(job->texture, tally, &error) != NPK_OK)
        reject_for(job->in, text_of("%s, such as --codec oct", error.message));
    const struct {
        uint64_t count;
        const char *fault;
    } faults[] = {
        {tally->invalid, "invalid (zero, NaN, infinite or background), and written as flat"},
        {tally->out_of_domain, "below the codec's horizon, and clamped to it"},
        {tally->behind, "where the codec folds, so that filtering across the fold goes wrong"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (faults[i].count)
            warn_about(job->in, "%" PRIu64 " of %" PRIu64 " texels %s %s", faults[i].count,
                       tally->count, faults[i].count == 1 ? "is" : "are", faults[i].fault);
    const image_size size = job->header.size;
    const texel_format *format = job->header.format;
    if (size.width % format->block_width || size.height % format->block_height)
        inform("%ux%u is not a whole number of %ux%u blocks, which WebGPU asks for%s", size.width,
               size.height, format->block_width, format->block_height,
               format->format == NPK_FORMAT_BC5 ? ", as do WebGL and Direct3D 11" : "");
}

/* Returns the file's size. */
static uint64_t write_texture(texture_job *job, output *out) {
    texture_header *header = &job->header;
    const int strength = job->options.effort == NPK_EFFORT_FAST ? 9 : 19;
    for (uint32_t i = 0; header->has_zstd && i < header->level_count; i++) {
        show_progress(i, header->level_count, "levels through zstd");
        job->levels[i] = with_zstd(job->levels[i], &header->levels[i].size, strength, job->threads);
    }
    clear_progress();
    const uint64_t size = job->container->write(out, header, job->levels);
    commit_output(out);
    return size;
}

static json_t *warnings_json(void) {
    json_t *list = json_array();
    char **texts = warnings_given();
    for (char **text = texts; text && *text; text++)
        json_array_append_new(list, json_text(*text));
    free_texts(texts);
    return list;
}

static void report(const texture_job *job, const npk_texture_tally *tally, uint64_t bytes,
                   bool as_json) {
    const texture_header *header = &job->header;
    const double mean = tally->sum / (double)tally->count;
    const double rms = sqrt(tally->sum_of_squares / (double)tally->count);
    if (as_json) {
        print_json(json_pack(
            "{so,ss,sb,so,si,si,si,sI,sf,sf,sf,sI,sI,so}", "file", json_text(job->out), "format",
            header->format->name, "zstd", header->has_zstd, "spec", json_text(header->spec),
            "width", (int)header->size.width, "height", (int)header->size.height, "levels",
            (int)header->level_count, "bytes", (json_int_t)bytes, "mean_deg", mean, "rms_deg", rms,
            "max_deg", tally->largest, "invalid", (json_int_t)tally->invalid, "out_of_domain",
            (json_int_t)tally->out_of_domain, "warnings", warnings_json()));
        return;
    }
    put_printable(job->out, stdout);
    fputs(": ", stdout);
    print_texture_summary(header);
    printf(", %" PRIu64 " bytes\nerror in degrees: mean %.3f, RMS %.3f, largest %.2f\n", bytes,
           mean, rms, tally->largest);
}

static int run(const arguments *given) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    texture_job job = {
        .in = given->operands[0],
        .out = required_flag(given, "output"),
        .options = options_from(given),
        .flip_y = flag_value(given, "flip-y") != NULL,
        .has_mips = !flag_value(given, "no-mips"),
        .threads = (unsigned)integer_flag(given, "threads", cores < 1 ? 1 : cores, 1, 4096)};
    normal_source source = source_from(given);
    source.width = (uint32_t)integer_flag(given, "width", 0, 1, LONGEST_SIDE);
    source.take_pixels = take_pixels;
    source.pixel_context = &job;
    plan(&job, given);
    protect_input(job.in, "the input");
    output *out = open_output(job.out, "the output");

    read_normals(&source, &(sink){begin, take_normals, &job});
    if (job.done < job.total)
        refuse(job.in, "its size changed while it was read");
    npk_texture_tally tally = end_chain(job.chain);
    tally.invalid += job.invalid_pixels;
    judge_texels(&job, &tally);
    if (has_failed_strict())
        reject("--strict: the output is not written");
    report(&job, &tally, write_texture(&job, out), flag_value(given, "json") != NULL);

    for (uint32_t i = 0; i < job.header.level_count; i++)
        free(job.levels[i]);
    npk_texture_close(job.texture);
    npk_codec_close(job.codec);
    return EXIT_SUCCESS;
}

static const flag flags[] = {
    {.name = "output", .value = "OUT", .help = "the .ktx2 or .dds to write"},
    {.name = "format",
     .value = "bc5|eac|astc|rg8|rg16",
     .help = "bc5 (default) for desktops; eac or astc for phones"},
    {.name = "signed", .help = "the format's snorm form, in which flat is exact; not for astc"},
    {.name = "block", .value = "WxH", .help = "of astc, from 4x4 (default) to 12x12"},
    {.name = "effort", .value = "default|fast|best", .help = "how long to search"},
    {.name = "rdo",
     .value = "F",
     .help = "let the RMS angle grow F times, for a smaller file after zstd"},
    {.name = "zstd", .help = "supercompress a .ktx2"},
    {.name = "codec", .value = "SPEC", .help = "a filterable codec, in place of plain x and y"},
    {.name = "no-mips", .help = "write only the first level"},
    {.name = "wrap", .help = "the map tiles, so mips take in the opposite edge"},
    {.name = "threads", .value = "N", .help = "the default is one a core; the bytes are the same"},
    {.name = "json", .help = "print the result as JSON"},
    STRICT_FLAG,
    FLIP_Y_FLAG,
    WIDTH_FLAG,
    READING_FLAGS,
    {0},
};

const command texture_command = {
    .name = "texture",
    .usage = "IN -o OUT.ktx2|OUT.dds [OPTION]...",
    .summary = "Compress a normal map into a GPU texture with mips",
    .details = "With no option it is BC5 of plain x and y, which engines read as it is. The\n"
               "errors that it prints are those of the first level. `normpack shader OUT` prints\n"
               "the decoder for its texels. IN is any image that pack reads.",
    .example = "normpack texture rock_normal.png -o rock_normal.ktx2 --wrap",
    .flags = flags,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
