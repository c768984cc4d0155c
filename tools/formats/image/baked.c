#include "baked.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "reading.h"

typedef struct {
    const code_source *source;
    const sink *to;
    uint64_t count, like_normals;
    bool has_blue;
} baked_reader;

static void begin_baked(void *context, image_header header) {
    const baked_reader *baked = context;
    const code_source *source = baked->source;
    if ((size_t)2 * header.samples != source->code_size)
        refuse(source->path, "its red and green hold %u bits in all, but the codes of %s take %zu",
               16 * header.samples, npk_codec_spec(source->codec), 8 * source->code_size);
    baked->to->begin(baked->to->context, header.size);
}

/* By the high bytes of red, green and blue, which are `step` apart. */
static bool is_unit(const uint8_t *red, size_t step) {
    const normal n = {value_of_sample(red[0], 255), value_of_sample(red[step], 255),
                      value_of_sample(red[2 * step], 255)};
    return n.z > -0.99f && fabsf(squared_length(n) - 1) < 0.2f;
}

/* A code is the first half of its texel. */
static void take_texels(void *context, const void *texels, size_t count) {
    baked_reader *baked = context;
    const size_t size = baked->source->code_size;
    const uint8_t *texel = texels;
    uint8_t codes[4 * LONGEST_RUN];
    /* Four bytes each time, of which the next code may cover two. */
    for (size_t i = 0; i < count; i++, texel += 2 * size) {
        memcpy(codes + size * i, texel, 4);
        baked->has_blue |= texel[size] || texel[size + size / 4];
        baked->like_normals += baked->has_blue && is_unit(texel + size / 4, size / 2);
    }
    baked->count += count;
    baked->to->take(baked->to->context, codes, count);
}

void read_baked(const code_source *source, const sink *to) {
    baked_reader baked = {.source = source, .to = to};
    read_baked_png(source->path, &(image_sink){begin_baked, take_texels, &baked});
    if (!baked.has_blue)
        return;
    /* Under a spec of ours, blue is something that its user added. */
    char *spec = read_png_spec(source->path);
    if (!spec && baked.like_normals > baked.count / 2)
        refuse(source->path, "it is a normal map, which pack reads, and holds no codes");
    free(spec);
    warn_about(source->path, "its blue channel is in use; only red and green were read, as codes");
}

static void write_codes(writer *file, const void *items, size_t count) {
    const size_t size = file->item_size;
    uint8_t samples[6 * LONGEST_RUN] = {0};
    for (size_t i = 0; i < count; i++)
        memcpy(samples + size / 2 * 3 * i, (const uint8_t *)items + size * i, size);
    write_samples(file, samples, count);
}

const item_writer baked_writer = {true, begin_png, write_codes, end_png};

/* A sampler blends red and green as two unsigned numbers. */
static bool fields_are_channels(const npk_instance *instance) {
    const unsigned depth = instance->code_size * 4;
    for (unsigned i = 0; i < instance->field_count; i++) {
        const npk_field field = instance->fields[i];
        if (field.shift % depth || field.width > depth ||
            (field.type != NPK_FIELD_UNORM && field.type != NPK_FIELD_UINT))
            return false;
    }
    return instance->field_count == 2;
}

void tell_of_filtering(const char *path, const npk_codec *codec, uint64_t behind) {
    const npk_instance *instance = npk_codec_instance(codec);
    const char *name = npk_codec_scheme(codec)->name;
    char *reason = NULL;
    if (!(instance->claims & (NPK_CLAIM_FILTERABLE | NPK_CLAIM_FILTERABLE_FRONT)))
        reason = text_of("%s cannot be filtered: a blend of two codes is not between their normals",
                         name);
    else if (!fields_are_channels(instance))
        reason = text_of("%s cannot be filtered as a PNG: its fields are not one unsigned number "
                         "in red and one in green",
                         npk_codec_spec(codec));
    else if (behind && !(instance->claims & NPK_CLAIM_FILTERABLE))
        reason =
            text_of("%s cannot be filtered outside the hemisphere that it faces, where %" PRIu64
                    " of the texels lie",
                    name, behind);
    char *shown = printable(path);
    if (reason)
        inform("%s: %s. Sample it with nearest filtering, and no mipmaps or lossy compression",
               shown, reason);
    free(shown);
    free(reason);
}
