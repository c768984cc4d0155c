#include "texture-read.h"

#include <stdlib.h>

#include <tools/formats/image/judge.h>
#include <tools/formats/image/map.h>

/* One level, which is decoded a band at a time. */
typedef struct {
    const char *path;
    texture_header header;
    image_size size;
    uint8_t *blocks;
    npk_texture *decoder; /* NULL for a byte a channel */
    uint32_t band_rows, band_count;
    float *band; /* with room for four floats a texel */
} level_reader;

static FILE *open_texture(texture_header *header, const texture_container *container,
                          const char *path) {
    enum { LARGEST_GIB = 8 };
    FILE *file = open_input(path);
    const size_t size = require_size(file, path, LARGEST_GIB);
    refuse_for(path, read_texture_header(header, container, file, size));
    return file;
}

texture_header load_texture_header(const texture_container *container, const char *path) {
    texture_header header;
    close_input(open_texture(&header, container, path), path);
    return header;
}

static void open_level(level_reader *reader, const texture_container *container, const char *path,
                       uint32_t level, const npk_codec *codec) {
    *reader = (level_reader){.path = path};
    const texture_header *header = &reader->header;
    FILE *file = open_texture(&reader->header, container, path);
    if (level >= header->level_count)
        refuse(path, "it has no level %u; its last is %u", level, header->level_count - 1);
    const npk_texture_options options = options_for_format(header->format);
    npk_error error;
    if (!options.format && (codec || *header->spec))
        refuse(path, "its texels are %s, and not the two components of a codec",
               header->format->name);
    if (options.format && npk_texture_open(&reader->decoder, codec, &options, &error) != NPK_OK)
        refuse(path, "%s", error.message);
    refuse_for(path, read_level(&reader->blocks, header, level, file));
    close_input(file, path);
    reader->size = size_of_level(header->size, level);
    reader->band_rows =
        reader->decoder ? npk_texture_band_rows(reader->decoder, reader->size.width) : 16;
    reader->band_count = (reader->size.height - 1) / reader->band_rows + 1;
    reader->band = allocate((size_t)reader->size.width * reader->band_rows, sizeof(map_colour));
}

static void close_level(level_reader *reader) {
    npk_texture_close(reader->decoder);
    free(reader->blocks);
    free(reader->band);
}

static void widen_bytes(const level_reader *reader, const uint8_t *bytes, size_t count) {
    const texel_format *format = reader->header.format;
    const bool has_alpha = format->block_bytes == 4 && !reader->header.ignores_alpha;
    for (float *to = reader->band; count--; to += TEXEL_SAMPLES, bytes += format->block_bytes) {
        for (size_t k = RED; k <= BLUE; k++)
            to[k] = (float)bytes[format->is_bgr ? BLUE - k : k] / UINT8_MAX;
        to[ALPHA] = has_alpha ? (float)bytes[ALPHA] / UINT8_MAX : 1;
    }
}

/* To normals, or else to what a sampler returns. Returns the band's rows. */
static uint32_t decode_band(const level_reader *reader, uint32_t index, bool to_normals) {
    const texel_format *format = reader->header.format;
    const uint32_t width = reader->size.width, first = index * reader->band_rows;
    const uint32_t left = reader->size.height - first;
    const uint32_t rows = left < reader->band_rows ? left : reader->band_rows;
    const uint8_t *blocks = reader->blocks + bytes_of_image(format, (image_size){width, first});
    const size_t size = bytes_of_image(format, (image_size){width, rows});
    npk_error error;
    if (!reader->decoder)
        widen_bytes(reader, blocks, (size_t)width * rows);
    else if ((to_normals ? npk_texture_decompress : npk_texture_texels)(
                 reader->decoder, reader->band, blocks, size, width, rows, &error) != NPK_OK)
        stop("%s", error.message);
    return rows;
}

/* In runs, from the top. A run's floats may be overwritten. */
static void send_level(const level_reader *reader, bool as_normals,
                       void (*take)(void *context, void *floats, size_t count), void *context) {
    const size_t width = reader->size.width, step = as_normals ? NORMAL_FLOATS : TEXEL_SAMPLES;
    const bool is_bottom_up = reader->header.is_bottom_up;
    for (uint32_t i = 0; i < reader->band_count; i++) {
        const uint32_t rows =
            decode_band(reader, is_bottom_up ? reader->band_count - 1 - i : i, as_normals);
        for (uint32_t y = 0; y < rows; y++) {
            float *row = reader->band + step * width * (is_bottom_up ? rows - 1 - y : y);
            for (size_t x = 0; x < width; x += LONGEST_RUN)
                take(context, row + step * x, next_run(width - x));
        }
    }
}

/* Another tool's file does not say what its channels mean, so some of its texels are judged. */
static channels find_channels(const level_reader *reader, map_gamma gamma) {
    enum { MOST_BANDS = 8, FROM_EACH = 4093 };
    const texel_format *format = reader->header.format;
    if (format->channels == CHANNELS_RGB)
        return CHANNELS_UNSTATED;
    map_sample sample = {allocate((size_t)MOST_BANDS * FROM_EACH, sizeof(map_colour)), 0, false};
    const uint32_t bands = reader->band_count < MOST_BANDS ? reader->band_count : MOST_BANDS;
    for (uint32_t i = 0; i < bands; i++) {
        const size_t count =
            (size_t)reader->size.width * decode_band(reader, i * reader->band_count / bands, false);
        const size_t taken = count < FROM_EACH ? count : FROM_EACH;
        for (size_t k = 0; k < taken; k++)
            sample.colours[sample.count++] =
                colour_in_range(((const map_colour *)(void *)reader->band)[k * count / taken],
                                format->is_signed ? RANGE_SIGNED : RANGE_UNSIGNED);
    }
    const channels found = likely_channels(&sample, format->channels, gamma);
    free(sample.colours);
    if (!found && format->channels == CHANNELS_RG)
        refuse(reader->path, "its red and green seem not to be the x and y of a normal map; "
                             "--channels rg takes them so. If they are a codec's, give unpack or "
                             "shader its --codec");
    return found;
}

static void take_floats(void *map, void *floats, size_t count) {
    send_texels(map, floats, count, SAMPLES_FLOAT);
}

static void take_as_words(void *map, void *floats, size_t count) {
    uint16_t samples[TEXEL_SAMPLES * LONGEST_RUN];
    for (size_t i = 0; i < TEXEL_SAMPLES * count; i++)
        samples[i] = (uint16_t)lrintf(fminf(fmaxf(((float *)floats)[i], 0), 1) * UINT16_MAX);
    send_texels(map, samples, count, SAMPLES_16);
}

/* Four channels are judged as a picture's are, which takes whole numbers. */
static void read_as_map(const level_reader *reader, normal_source source, const sink *to) {
    const texel_format *format = reader->header.format;
    const bool has_two = format->channels == CHANNELS_RG;
    if (has_two && source.channels && source.channels != CHANNELS_RG)
        refuse(source.path, "%s has only red and green; leave --channels out", format->name);
    if (!source.channels)
        source.channels =
            *reader->header.spec ? format->channels : find_channels(reader, source.gamma);
    const image_header floats = {reader->size, SAMPLES_FLOAT,
                                 format->is_signed ? RANGE_SIGNED : RANGE_UNSIGNED};
    image_sink map = open_map(&source, to);
    map.begin(map.context, has_two ? floats : (image_header){reader->size, .samples = SAMPLES_16});
    send_level(reader, false, has_two ? take_floats : take_as_words, &map);
    close_map(&map);
}

void read_texture(const texture_container *container, const normal_source *source,
                  const npk_codec *codec, const sink *to) {
    const bool has_flags = source->channels || source->gamma || source->background;
    level_reader reader;
    open_level(&reader, container, source->path, source->level, codec);
    if (source->range)
        refuse(source->path, "a texture's format gives its range; leave --range out");
    if (codec && has_flags)
        refuse(source->path, "it holds %s, so --channels, --gamma and --background do not apply",
               npk_codec_spec(codec));
    if (codec || (*reader.header.spec && !has_flags)) {
        to->begin(to->context, reader.size);
        send_level(&reader, true, to->take, to->context);
    } else {
        read_as_map(&reader, *source, to);
    }
    close_level(&reader);
}

channels channels_of_texture(const texture_container *container, const char *path) {
    const texture_header header = load_texture_header(container, path);
    if (*header.spec || header.format->channels <= CHANNELS_RG)
        return header.format->channels;
    level_reader reader;
    open_level(&reader, container, path, 0, NULL);
    const channels found = find_channels(&reader, GAMMA_UNSTATED);
    close_level(&reader);
    return found ? found : CHANNELS_RGB;
}
