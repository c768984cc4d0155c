#include "baked.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

char *read_png_spec(const char *path) {
    png_reader *png = open_png(path);
    if (!png_spec(png))
        read_texels(png, NULL); /* editors may move the chunk to the end */
    const char *spec = png_spec(png);
    char *copy = spec ? text_of("%s", spec) : NULL;
    close_png(png);
    return copy;
}

typedef struct {
    const sink *to;
    size_t sample_size;
    bool has_blue;
} baked_reader;

static void begin_baked(void *context, image_size size) {
    const sink *to = ((baked_reader *)context)->to;
    to->begin(to->context, size);
}

static void take_texels(void *context, void *items, size_t count) {
    baked_reader *baked = context;
    const texel *texels = items;
    uint8_t codes[4 * LONGEST_RUN];
    unsigned blues = 0;
    /* Four bytes each time, of which the next code may cover two. */
    for (size_t i = 0, size = baked->sample_size; i < count; i++) {
        const uint32_t code = texels[i].red | (uint32_t)texels[i].green << 8 * size;
        memcpy(codes + 2 * size * i, &code, sizeof code);
        blues |= texels[i].blue;
    }
    baked->has_blue |= blues != 0;
    baked->to->take(baked->to->context, codes, count);
}

void read_baked(const code_source *source, const sink *to) {
    const char *path = source->path;
    const npk_codec *codec = source->codec;
    const unsigned depth = 4 * (unsigned)source->code_size;
    png_reader *png = open_png(path);
    if (png_is_grey(png))
        refuse(path, "it is a greyscale image, and codes need red and green");
    if (png_depth(png) != depth)
        refuse(path, "its red and green hold %u bits in all, but the codes of %s take %u",
               2 * png_depth(png), npk_codec_spec(codec), 2 * depth);
    baked_reader baked = {.to = to, .sample_size = depth / 8};
    read_texels(png, &(sink){begin_baked, take_texels, &baked});
    if (baked.has_blue)
        warn_about(path, "its blue channel is in use, as in a normal map; only red and green were "
                         "read, as codes");
    close_png(png);
}

static void write_codes(writer *file, const void *items, size_t count) {
    const uint8_t *code = items;
    uint8_t samples[6 * LONGEST_RUN], *at = samples;
    if (file->depth == 8)
        for (size_t i = 0; i < count; i++, code += 2, at += 3)
            at[0] = code[0], at[1] = code[1], at[2] = 0;
    else
        for (size_t i = 0; i < count; i++, code += 4, at += 6)
            at[0] = code[1], at[1] = code[0], at[2] = code[3], at[3] = code[2], at[4] = at[5] = 0;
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

#define ADVICE ". Sample it with nearest filtering, and no mipmaps or lossy compression"

void warn_of_filtering(const char *path, const npk_codec *codec, uint64_t behind) {
    const npk_instance *instance = npk_codec_instance(codec);
    const char *name = npk_codec_scheme(codec)->name;
    if (!(instance->claims & (NPK_CLAIM_FILTERABLE | NPK_CLAIM_FILTERABLE_FRONT)))
        warn_about(
            path, "%s cannot be filtered: a blend of two codes is not between their normals" ADVICE,
            name);
    else if (!fields_are_channels(instance))
        warn_about(path,
                   "%s cannot be filtered as a PNG: its fields are not one unsigned number in red "
                   "and one in green" ADVICE,
                   npk_codec_spec(codec));
    else if (behind && !(instance->claims & NPK_CLAIM_FILTERABLE))
        warn_about(path,
                   "%s cannot be filtered outside the hemisphere that it faces, where %" PRIu64
                   " of the texels lie" ADVICE,
                   name, behind);
}
