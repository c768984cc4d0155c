#include "heading.h"

#include <string.h>

static const char *filtering_advice(const npk_instance *instance, npks_target target) {
    if (!target.holds_fields)
        return target.shared_channels
                   ? "Its channels hold ten bits of the code each: never filter or blend them."
                   : "Its channels hold the code's bytes: never filter or blend them.";
    if (instance->claims & NPK_CLAIM_FILTERABLE_FRONT)
        return "Filter or blend it only among normals of the facing hemisphere.";
    return instance->claims & NPK_CLAIM_FILTERABLE ? "It may be filtered and blended."
                                                   : "Never filter or blend it.";
}

static const char *drawing_advice(uint32_t format) {
    switch (format) {
    case NPK_TARGET_RG8_SNORM:
    case NPK_TARGET_RGBA8_SNORM:
    case NPK_TARGET_RG16_SNORM:
        return "Direct3D and Metal can draw to it. Vulkan and OpenGL do not promise to, and "
               "without an\n"
               "// extension OpenGL ES, WebGL 2 and WebGPU cannot.";
    case NPK_TARGET_RG16:
        return "Direct3D, Metal and OpenGL can draw to it. Vulkan does not promise to, and without "
               "an\n"
               "// extension OpenGL ES, WebGL 2 and WebGPU cannot.";
    case NPK_TARGET_RG16F:
        return "Direct3D, Metal, Vulkan, OpenGL and WebGPU can draw to it. OpenGL ES 3.0 and WebGL "
               "2 need\n"
               "// EXT_color_buffer_float.";
    default:
        return "Direct3D, Metal, Vulkan, OpenGL, OpenGL ES, WebGL 2 and WebGPU can all draw to it.";
    }
}

/* Unorm helps where its own target is one that every API has. */
static void add_alternative(npks_buffer *to, const npk_codec *codec, npks_target target) {
    static const char snorm[] = ",storage=snorm";
    const char *spec = npk_codec_spec(codec), *storage = strstr(spec, snorm);
    const bool is_wide = target.format == NPK_TARGET_RG16_SNORM || target.format == NPK_TARGET_RG16;
    if (!is_wide && target.format != NPK_TARGET_RG8_SNORM &&
        target.format != NPK_TARGET_RGBA8_SNORM)
        return;
    const bool has_unorm = storage && npk_codec_scheme(codec)->storages & NPK_STORAGE_UNORM;
    if (has_unorm)
        npks_add(to, "// %s %.*s,storage=unorm%s\n",
                 is_wide ? "OpenGL can draw to the target of" : "There, use", (int)(storage - spec),
                 spec, storage + strlen(snorm));
    if (is_wide || !has_unorm)
        npks_add(to, "// Every API can draw the packed code to an integer target.\n");
}

static void add_signature(printer *p, const char *name, data_type result, const char *parameter,
                          data_type type) {
    const char *gives = p->language->type_name(p, result), *takes = p->language->type_name(p, type);
    if (p->language->is_wgsl_like)
        npks_add(&p->u->text, "//   fn %s%s(%s: %s) -> %s\n", p->prefix, name, parameter, takes,
                 gives);
    else
        npks_add(&p->u->text, "//   %s %s%s(%s %s)\n", gives, p->prefix, name, takes, parameter);
}

static void add_frame_signatures(printer *p, uint32_t tangent_bits) {
    const language *l = p->language;
    const char *takes = "(vec3 normal, vec4 tangent)", *gives = "out vec3 normal, out vec4 tangent";
    if (l == &npks_hlsl || l == &npks_msl) {
        takes = "(float3 normal, float4 tangent)";
        gives = l == &npks_hlsl ? "out float3 normal, out float4 tangent"
                                : "thread float3 &normal, thread float4 &tangent";
    } else if (l == &npks_c) {
        takes = "(const float normal[3], const float tangent[4])";
        gives = "float normal[3], float tangent[4]";
    }
    npks_buffer *to = &p->u->text;
    const char *code = l == &npks_c ? "uint32_t" : "uint";
    npks_add(to, "//\n// Tangent frames, with %u tangent bits:\n//\n", tangent_bits);
    if (l->is_wgsl_like)
        npks_add(to,
                 "//   fn %spack_frame(normal: vec3f, tangent: vec4f) -> u32\n"
                 "//   fn %sunpack_frame(code: u32, normal: ptr<function, vec3f>, "
                 "tangent: ptr<function, vec4f>)\n",
                 p->prefix, p->prefix);
    else
        npks_add(to, "//   %s %spack_frame%s\n//   void %sunpack_frame(%s code, %s)\n", code,
                 p->prefix, takes, p->prefix, code, gives);
}

static void add_spare_advice(printer *p, const npks_form *form) {
    npks_buffer *to = &p->u->text;
    const npks_spare_texel texel = npks_spare_texel_of(form);
    if (!npk_codec_instance(form->codec)->has_spare_code)
        return;
    npks_add(to, "//\n// For \"no normal\", write %sspare_code() and test %sis_spare(code).\n",
             p->prefix, p->prefix);
    if (form->is_c)
        return;
    if (!texel.channels) {
        npks_add(to, "// The target cannot hold that code, but an integer one can.\n");
        return;
    }
    npks_add(to, "// In the target, %sspare_texel() and %sis_spare_texel(texel): clear it to (",
             p->prefix, p->prefix);
    for (uint32_t i = 0; i < texel.channels; i++)
        npks_add(to, "%s%u", i ? ", " : "", texel.levels[i]);
    npks_add(to, ") / %u.\n", texel.top);
}

void npks_add_heading(printer *p, const npks_form *form) {
    const npk_codec *codec = form->codec;
    const npks_target target = form->target;
    const data_type code = type_of(BASE_UINT, 1), normal = type_of(BASE_FLOAT, 3),
                    texel = type_of(BASE_FLOAT, 4);
    npks_buffer *to = &p->u->text;
    npks_add(to, "// From normpack: %s\n//\n", npk_codec_spec(codec));
    if (p->language == &npks_c) {
        npks_add(to, "//   uint32_t %spack(const float normal[3])\n", p->prefix);
        npks_add(to, "//   void %sunpack(uint32_t code, float normal[3])\n", p->prefix);
        if (form->tangent_bits)
            add_frame_signatures(p, form->tangent_bits);
        add_spare_advice(p, form);
        npks_add(
            to,
            "//\n// For C99, C++ and CUDA. Fast math changes its last bits. These flags do not, "
            "and help\n"
            "// to vectorize loops: -O3 -march=native -fno-math-errno -fno-trapping-math.\n\n");
        return;
    }
    add_signature(p, "pack", code, "normal", normal);
    add_signature(p, "unpack", normal, "code", code);
    add_signature(p, "to_target", texel, "normal", normal);
    add_signature(p, "from_target", normal, "texel", texel);
    npks_add(to, "//\n// The target is %s. %s\n", target.name,
             filtering_advice(npk_codec_instance(codec), target));
    if (target.shared_channels)
        npks_add(to, "// The normal is in %s yours.\n",
                 target.shared_channels == 2 ? "R and G. B and A are" : "R, G and B. A is");
    npks_add(to, "// %s\n", drawing_advice(target.format));
    add_alternative(to, codec, target);
    add_spare_advice(p, form);
    if (form->tangent_bits)
        add_frame_signatures(p, form->tangent_bits);
    npks_add(to, "\n");
}
