#include "use.h"

#include <normpack/shader.h>

const char *use_name(use kind) {
    static const char *const names[] = {"any", "gbuffer", "vertex", "texture", "storage"};
    return names[kind];
}

const char *purpose_title(purpose wanted) {
    static const char *const titles[USES][2] = {
        {"codes that are never mixed", "codes that the hardware mixes"},
        {"a G-buffer", "a G-buffer that is blended"},
        {"a vertex buffer", "a vertex buffer that is interpolated"},
        {"a filtered texture", "a filtered texture"},
        {"storage", "stored codes that will be mixed"}};
    return titles[wanted.use][wanted.blend];
}

uint32_t stored_bits(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    uint32_t bits = npk_codec_request(codec)->bits;
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const uint32_t end = (uint32_t)instance->fields[i].shift + instance->fields[i].width;
        bits = end > bits ? end : bits;
    }
    return bits;
}

static bool needs_gpu(purpose wanted) {
    return wanted.blend || (wanted.use != USE_ANY && wanted.use != USE_STORAGE);
}

uint32_t room_for(purpose wanted, uint32_t bits) {
    return bits == 24 && needs_gpu(wanted) && wanted.use != USE_GBUFFER ? 32 : bits;
}

uint32_t shader_target_for(code_access access) {
    return access == IN_RG_OF_1010 ? NPK_TARGET_RGB10_A2
           : access == AS_INTEGER  ? NPK_TARGET_INTEGER
                                   : 0;
}

/* What OpenGL ES 3.0, WebGPU and Vulkan all promise. Each of these is a vertex format in all three,
 * and whichever can be drawn to can be blended. */
static const struct {
    const char *name;
    bool is_drawable, is_filterable;
} targets[] = {
    [NPK_TARGET_R8] = {"R8", true, true},
    [NPK_TARGET_RG8] = {"RG8", true, true},
    [NPK_TARGET_RGBA8] = {"RGBA8", true, true},
    [NPK_TARGET_RGB10_A2] = {"RGB10_A2", true, true},
    [NPK_TARGET_RG8_SNORM] = {"RG8_SNORM", false, true},
    [NPK_TARGET_RGBA8_SNORM] = {"RGBA8_SNORM", false, true},
    [NPK_TARGET_RG16F] = {"RG16F", false, true},
    [NPK_TARGET_RG16] = {"RG16", false, false},
    [NPK_TARGET_RG16_SNORM] = {"RG16_SNORM", false, false},
};

static bool has_unorm_fields(const npk_instance *instance, uint32_t count, uint32_t width) {
    bool has = instance->field_count == count;
    for (uint32_t i = 0; has && i < count; i++) {
        const npk_field field = instance->fields[i];
        has = field.shift == i * width && field.width == width && field.type == NPK_FIELD_UNORM;
    }
    return has;
}

/* The plain targets also take any other code, cut into bytes. */
static bool channels_are_fields(const npk_instance *instance, uint32_t target) {
    if (target != NPK_TARGET_R8 && target != NPK_TARGET_RG8 && target != NPK_TARGET_RGBA8)
        return true;
    return instance->code_size <= 3 && has_unorm_fields(instance, instance->code_size, 8);
}

static const char *shader_caveat(const npk_codec *codec) {
    return npk_codec_extension(codec, NPK_EXTENSION_SHADER) ? NULL : "its plugin has no shader";
}

slot slot_for(const npk_codec *codec, purpose wanted) {
    const npk_instance *instance = npk_codec_instance(codec);
    const uint32_t bits = stored_bits(codec), whole_bytes = 8 * instance->code_size;
    if (!needs_gpu(wanted))
        return (slot){.bits = wanted.use == USE_ANY ? bits : whole_bytes, .access = AS_TEXEL};

    const bool is_drawn = wanted.use == USE_GBUFFER;
    const bool shares_texel =
        mixes(wanted) ? has_unorm_fields(instance, 2, 10) : is_drawn && bits > 16 && bits <= 20;
    const uint32_t target = shares_texel ? NPK_TARGET_RGB10_A2 : npk_shader_target(codec);
    if (mixes(wanted) && !channels_are_fields(instance, target))
        return (slot){0};
    const uint32_t texel = whole_bytes == 24 || shares_texel ? 32 : whole_bytes;
    if (is_drawn && !targets[target].is_drawable)
        return wanted.blend ? (slot){0}
                            : (slot){texel, 0, texel > 16 ? "R32UI" : "R16UI", AS_INTEGER,
                                     shader_caveat(codec)};

    /* A G-buffer has other data for any channel that is left, so it pays for its own alone. */
    const uint32_t channels = shares_texel                                  ? 20
                              : target == NPK_TARGET_RGB10_A2 && bits <= 30 ? 30
                                                                            : whole_bytes;
    return (slot){is_drawn ? channels : texel, texel - channels, targets[target].name,
                  shares_texel ? IN_RG_OF_1010 : AS_TEXEL,
                  wanted.use != USE_VERTEX && !targets[target].is_filterable
                      ? "only Direct3D, Metal and desktop OpenGL promise to filter its format"
                      : shader_caveat(codec)};
}

slot block_slot_for(const npk_codec *codec) {
    return (slot){.bits = 8, .target = "BC5", .caveat = shader_caveat(codec)};
}

/* A normal just outside the domain, such as a map's z of 127, comes back as one just inside. */
static bool covers(const npk_codec *codec, const extent *reach) {
    const double least = bound_degrees(npk_codec_request(codec)->bits, domain_of(codec));
    return degrees_outside(reach, codec) <= least;
}

obstacle obstacle_to(const npk_codec *codec, purpose wanted, const extent *reach) {
    const uint32_t claims = npk_codec_instance(codec)->claims;
    if (!covers(codec, reach))
        return DOES_NOT_COVER;
    if (mixes(wanted) && !(claims & (NPK_CLAIM_FILTERABLE | NPK_CLAIM_FILTERABLE_FRONT)))
        return DOES_NOT_MIX;
    if (mixes(wanted) && !(claims & NPK_CLAIM_FILTERABLE) &&
        !lies_in_front(reach, facing_of(codec)))
        return HAS_SEAM;
    return slot_for(codec, wanted).bits ? SUITED : NO_FORMAT;
}

const char *obstacle_text(obstacle found) {
    static const char *const texts[] = {
        [NO_FORMAT] = "no format for this use has a channel for each of its fields",
        [HAS_SEAM] = "its codes mix in only one hemisphere, and the normals reach beyond it",
        [DOES_NOT_MIX] = "its codes cannot be mixed",
        [DOES_NOT_COVER] = "its domain does not hold all the normals"};
    return texts[found];
}
