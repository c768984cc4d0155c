#include "target.h"

#include <kit/layout.h>

static const struct {
    const char *name;
    uint32_t format;
    uint8_t fields, width, type;
} formats[] = {
    {"RG8", NPK_TARGET_RG8, 2, 8, NPK_FIELD_UNORM},
    {"RGBA8", NPK_TARGET_RGBA8, 3, 8, NPK_FIELD_UNORM},
    {"RG16", NPK_TARGET_RG16, 2, 16, NPK_FIELD_UNORM},
    {"RGB10_A2", NPK_TARGET_RGB10_A2, 3, 10, NPK_FIELD_UNORM},
    {"RG8_SNORM", NPK_TARGET_RG8_SNORM, 2, 8, NPK_FIELD_SNORM},
    {"RGBA8_SNORM", NPK_TARGET_RGBA8_SNORM, 3, 8, NPK_FIELD_SNORM},
    {"RG16_SNORM", NPK_TARGET_RG16_SNORM, 2, 16, NPK_FIELD_SNORM},
    {"RG16F", NPK_TARGET_RG16F, 2, 16, NPK_FIELD_HALF},
};

static bool has_fields(const npk_instance *instance, uint32_t count, uint32_t width,
                       uint32_t type) {
    bool has = instance->field_count == count && instance->code_size == (count * width + 7) / 8;
    for (uint32_t i = 0; has && i < count; i++) {
        const npk_field field = instance->fields[i];
        has = field.shift == i * width && field.width == width && field.type == type;
    }
    return has;
}

npks_target npks_target_of(const npk_instance *instance) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (has_fields(instance, formats[i].fields, formats[i].width, formats[i].type))
            return (npks_target){formats[i].format, formats[i].name, true, 0};
    return instance->code_size == 1   ? (npks_target){NPK_TARGET_R8, "R8", false, 0}
           : instance->code_size == 2 ? (npks_target){NPK_TARGET_RG8, "RG8", false, 0}
                                      : (npks_target){NPK_TARGET_RGBA8, "RGBA8", false, 0};
}

npks_target npks_shared_target(const npk_codec *codec) {
    const uint32_t channels = npks_code_mask(codec) >> 20 ? 3 : 2;
    return (npks_target){NPK_TARGET_RGB10_A2, "RGB10_A2",
                         has_fields(npk_codec_instance(codec), channels, 10, NPK_FIELD_UNORM),
                         channels};
}

uint32_t npks_code_mask(const npk_codec *codec) {
    return used_bits(npk_codec_instance(codec), npk_codec_request(codec)->bits);
}

uint32_t npk_shader_target(const npk_codec *codec) {
    return npks_target_of(npk_codec_instance(codec)).format;
}
