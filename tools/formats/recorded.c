#include "recorded.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <tools/base/catalog.h>

npk_codec *open_codec_for(const char *path, file_use use, const char *spec) {
    npk_codec *codec = open_codec(spec);
    const uint32_t sampled = format_for(path, use)->storage,
                   own = npk_codec_request(codec)->storage;
    if (!(npk_codec_scheme(codec)->storages & sampled) || own == sampled ||
        !(own & (NPK_STORAGE_SNORM | NPK_STORAGE_UNORM)) || has_option(spec, "storage"))
        return codec;
    npk_codec_close(codec);
    char *changed = spec_with(spec, "storage", storage_name(sampled));
    codec = open_codec(changed);
    free(changed);
    return codec;
}

void require_plain_spec(const char *path, const char *recorded) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789_-+.:=,";
    if (!*recorded || recorded[strspn(recorded, allowed)])
        refuse(path,
               "its spec, \"%.200s\", is not NAME:key=value,...; a spec in a file can never be a "
               "path",
               recorded);
}

char *recorded_spec(const char *path) {
    spec_reader *read_spec = format_for(path, READ_CODES)->read_spec;
    char *spec = read_spec ? read_spec(path) : NULL;
    if (spec)
        require_plain_spec(path, spec);
    return spec;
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

/* The plugin file that the user named, with the options that the codes were made with. */
static npk_codec *open_plugin_as(const char *stored, const char *given) {
    char *path = spec_path(given);
    char *spec = text_of("%s%s", path, find_or_end(stored, ':'));
    char *name = text_of("%.*s", (int)strcspn(stored, ":"), stored);
    char *picked = spec_with(spec, "codec", name);
    npk_codec *codec = open_codec(picked);
    free(path);
    free(spec);
    free(name);
    free(picked);
    return codec;
}

npk_codec *open_recorded_codec(const char *path, const char *whose, const char *recorded,
                               const char *given, const char *flag) {
    npk_codec *codec = given ? open_codec_for(path, READ_CODES, given) : NULL;
    if (codec && !agrees(recorded, given, codec))
        refuse(path, "--%s %s contradicts %s own spec, %s; leave --%s out", flag, given, whose,
               recorded, flag);
    npk_codec_close(codec);
    return given && strchr(given, '/') ? open_plugin_as(recorded, given)
                                       : open_stored_codec(recorded);
}
