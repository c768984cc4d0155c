#include "source.h"

#include <strings.h>

#include <tools/formats/io/coding.h>

uint32_t tangent_bits_flag(const arguments *given, const char *name) {
    const char *value = flag_value(given, name);
    if (value && strcasecmp(value, "auto") == 0)
        stop("--%s must be a number here; `normpack compare IN --tangent-bits auto` finds the best",
             name);
    return (uint32_t)integer_flag(given, name, 0, NPK_TANGENT_BITS_MIN, MOST_TANGENT_BITS);
}

normal_source source_from(const arguments *given) {
    const bool has_channels = flag_value(given, "channels");
    return (normal_source){
        .path = given->operands[0],
        .layer = flag_value(given, "layer"),
        .range = flag_value(given, "range"),
        .channels = has_channels ? (channels)(CHANNELS_RGB + choice_flag(given, "channels"))
                                 : CHANNELS_UNSTATED,
        .file_order = choice_flag(given, "order") == 1};
}
