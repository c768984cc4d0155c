/* The module of codecs, frames and shader text. */
#include <normpack/shader.h>

#include "export.h"

uint32_t EXPORT(codec_bits)(const npk_codec *codec) { return npk_codec_request(codec)->bits; }

const char *EXPORT(codec_isa)(const npk_codec *codec) {
    return npk_isa_name(npk_codec_instance(codec)->isa);
}

/* More than the spec's bits where the fields are padded. */
uint32_t EXPORT(code_bits)(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    uint32_t bits = codec_bits(codec);
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const uint32_t end = (uint32_t)instance->fields[i].shift + instance->fields[i].width;
        bits = end > bits ? end : bits;
    }
    return bits;
}

npk_status EXPORT(shader_text)(char **text, const npk_codec *codec, uint32_t language,
                               uint32_t target, const char *prefix, uint32_t tangent_bits,
                               npk_error *error) {
    const npk_shader_options options = {sizeof options, language, target, prefix, tangent_bits, 0};
    return npk_shader_text_with(text, codec, &options, error);
}
