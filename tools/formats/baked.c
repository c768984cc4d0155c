#include "baked.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <tools/cli/catalog.h>

static bool has_option(const char *spec, const char *key) {
    char *value = spec_option(spec, key);
    const bool found = value != NULL;
    free(value);
    return found;
}

npk_codec *open_codec_for(const char *path, const char *spec) {
    npk_codec *codec = open_codec(spec);
    const uint32_t offered = npk_codec_scheme(codec)->storages;
    if (kind_of(path) != KIND_PNG || !(offered & NPK_STORAGE_UNORM) ||
        npk_codec_request(codec)->storage != NPK_STORAGE_SNORM || has_option(spec, "storage"))
        return codec;
    npk_codec_close(codec);
    char *as_unorm = spec_with(spec, "storage", "unorm");
    codec = open_codec(as_unorm);
    free(as_unorm);
    return codec;
}

/* To free; NULL if there is none. */
static char *stored_spec(const char *path) {
    png_reader *png = open_png(path);
    if (!png_spec(png))
        read_texels(png, NULL); /* editors may move the chunk to the end */
    const char *spec = png_spec(png);
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789_-+.:=,";
    if (spec && (!*spec || spec[strspn(spec, allowed)]))
        refuse(path,
               "its " SPEC_KEYWORD " chunk, \"%.200s\", is not NAME:key=value,...; a spec in a "
               "file can never be a path",
               spec);
    char *copy = spec ? text_of("%s", spec) : NULL;
    close_png(png);
    return copy;
}

static bool is_named(const char *spec, const char *name) {
    const size_t length = strcspn(spec, ":");
    return length == strlen(name) && strncasecmp(spec, name, length) == 0;
}

/* An option that `given` leaves out is the file's to choose, unless `given` is an INI section that
 * stands for a set of options. `precise` does not change what codes mean. */
static bool agrees(const char *stored, const char *given, const npk_codec *codec) {
    const char *name = npk_codec_scheme(codec)->name, *full = npk_codec_spec(codec);
    const bool is_section = !strchr(given, '/') && !is_named(given, name);
    bool same = is_named(stored, name);
    for (const char *at = strchr(full, ':'); at && same; at = strchr(at + 1, ',')) {
        char *key = text_of("%.*s", (int)strcspn(at + 1, "="), at + 1);
        char *ours = spec_option(full, key), *theirs = spec_option(stored, key);
        if (theirs && strcmp(key, "precise") != 0 && (is_section || has_option(given, key)))
            same = strcasecmp(ours, theirs) == 0;
        free(key);
        free(ours);
        free(theirs);
    }
    return same;
}

/* The plugin file that the user named, with the options that the map was baked with. */
static npk_codec *open_plugin_as(const char *stored, const char *given) {
    char *path = spec_path(given);
    char *spec = text_of("%s%s", path, strchrnul(stored, ':'));
    char *name = text_of("%.*s", (int)strcspn(stored, ":"), stored);
    char *picked = spec_with(spec, "codec", name);
    npk_codec *codec = open_codec(picked);
    free(path);
    free(spec);
    free(name);
    free(picked);
    return codec;
}

npk_codec *open_baked_codec(const char *path, const char *spec, const char *flag) {
    char *stored = stored_spec(path);
    if (!stored && !spec)
        refuse(path,
               "it names no codec. If it holds codes and an editor dropped its text, give "
               "--%s SPEC; if it is a normal map, pack reads it",
               flag);
    npk_codec *codec = spec ? open_codec_for(path, spec) : NULL;
    if (!stored)
        return codec;
    if (codec && !agrees(stored, spec, codec))
        refuse(path, "--%s %s contradicts the PNG's own spec, %s; leave --%s out", flag, spec,
               stored, flag);
    npk_codec_close(codec);
    codec = spec && strchr(spec, '/') ? open_plugin_as(stored, spec) : open_stored_codec(stored);
    free(stored);
    return codec;
}

unsigned baked_depth(const char *path, const npk_codec *codec) {
    const size_t size = npk_codec_code_size(codec);
    if (size != 2 && size != 4)
        refuse(path, "a PNG holds codes of 2 or 4 bytes (bits=16 or 32), but those of %s take %zu",
               npk_codec_spec(codec), size);
    return (unsigned)size * 4;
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
    uint8_t codes[4 * LONGEST_RUN], *at = codes;
    for (size_t i = 0; i < count; i++) {
        at = mempcpy(at, &texels[i].red, baked->sample_size);
        at = mempcpy(at, &texels[i].green, baked->sample_size);
        baked->has_blue |= texels[i].blue != 0;
    }
    baked->to->take(baked->to->context, codes, count);
}

void read_baked(const char *path, const npk_codec *codec, const sink *to) {
    const unsigned depth = baked_depth(path, codec);
    png_reader *png = open_png(path);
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

void write_baked_codes(png_writer *png, unsigned depth, const uint8_t *codes, size_t count) {
    const size_t size = depth / 8;
    texel run[LONGEST_RUN] = {{0}};
    for (size_t i = 0; i < count; i++, codes += 2 * size) {
        memcpy(&run[i].red, codes, size);
        memcpy(&run[i].green, codes + size, size);
    }
    write_texels(png, run, count);
}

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
