#include "source.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <tools/base/catalog.h>
#include <tools/formats/index.h>
#include <tools/formats/recorded.h>

uint32_t tangent_bits_flag(const arguments *given, const char *name) {
    const char *value = flag_value(given, name);
    if (value && strcasecmp(value, "auto") == 0)
        stop("--%s must be a number here; `normpack compare IN --tangent-bits auto` finds the best",
             name);
    return (uint32_t)integer_flag(given, name, 0, NPK_TANGENT_BITS_MIN, MOST_TANGENT_BITS);
}

/* 0 if the flag is absent, and 1 for its first choice. */
static size_t stated_choice(const arguments *given, const char *name) {
    return flag_value(given, name) ? 1 + choice_flag(given, name) : 0;
}

normal_source source_from(const arguments *given) {
    return (normal_source){.path = given->operands[0],
                           .columns = flag_value(given, "columns"),
                           .layer = flag_value(given, "layer"),
                           .level = (uint32_t)integer_flag(given, "level", 0, 0, 16),
                           .channels = (channels)stated_choice(given, "channels"),
                           .range = (map_range)stated_choice(given, "range"),
                           .gamma = (map_gamma)stated_choice(given, "gamma"),
                           .background = (map_background)stated_choice(given, "background"),
                           .file_order = choice_flag(given, "order") == 1};
}

/* A bare word is a codec's name, whatever files there are. */
bool names_file(const char *operand) {
    const file_format *format = format_of(operand);
    return (format->extensions && (format->read_codes || format->read_normals)) ||
           (strpbrk(operand, "./") && is_index(operand));
}

coding coding_from(const arguments *given) {
    const char *operand = given->operands[0];
    const uint32_t tangent_bits = tangent_bits_flag(given, "tangent-bits");
    if (!names_file(operand))
        return open_coding(open_codec(operand), tangent_bits);
    if (is_index(operand)) {
        code_index index = read_index(operand);
        const coding codes = open_index_coding(&index, NULL, NULL, tangent_bits);
        free_index(&index);
        return codes;
    }
    if (format_of(operand)->container)
        return open_coding(open_texture_codec(given, "codec"), tangent_bits);
    char *spec = recorded_spec(operand);
    if (!spec)
        refuse(operand, "it names no codec; give a spec, or an index or a map that pack wrote");
    npk_codec *codec = open_stored_codec(spec);
    free(spec);
    return open_coding(codec, tangent_bits);
}

/* Some codecs face -z, as a G-buffer's normals do. */
npk_codec *open_map_codec(const char *spec) {
    npk_codec *codec = open_codec(spec);
    if (has_option(spec, "facing") || npk_codec_axis(codec) != 2 ||
        npk_codec_request(codec)->facing > 0)
        return codec;
    npk_codec_close(codec);
    char *turned = spec_with(spec, "facing", "+z");
    codec = open_codec(turned);
    free(turned);
    return codec;
}

npk_codec *open_texture_codec(const arguments *given, const char *flag) {
    const char *path = given->operands[0], *asked = flag_value(given, flag);
    char *own = recorded_spec(path);
    npk_codec *codec = own     ? open_recorded_codec(path, "the file's", own, asked, flag)
                       : asked ? open_map_codec(asked)
                               : open_stored_codec(PLAIN_SPEC);
    free(own);
    return codec;
}
