#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include <normpack/shader.h>

#include <tools/formats/formats.h>
#include <tools/formats/texture/texture-read.h>

#include "cli.h"
#include "source.h"
#include <tools/formula/plugin-c.h>

static uint32_t language_named(const char *name) {
    static const char *const names[] = {[NPK_LANGUAGE_GLSL] = "glsl",
                                        [NPK_LANGUAGE_HLSL] = "hlsl",
                                        [NPK_LANGUAGE_WGSL] = "wgsl",
                                        [NPK_LANGUAGE_MSL] = "msl",
                                        [NPK_LANGUAGE_C] = "c"};
    for (uint32_t language = NPK_LANGUAGE_GLSL; language < COUNT_OF(names); language++)
        if (strcasecmp(name, names[language]) == 0)
            return language;
    stop("--lang is glsl (which serves GLSL ES too), hlsl, wgsl, msl or c, not \"%s\"", name);
}

static uint32_t target_named(const char *name) {
    if (name && strcasecmp(name, "rgb10a2") != 0)
        stop("--target is rgb10a2, or left out for the codec's own, not \"%s\"", name);
    return name ? NPK_TARGET_RGB10_A2 : 0;
}

static uint32_t target_of_texture(const texture_container *container, const char *path) {
    const channels layout = channels_of_texture(container, path);
    if (layout == CHANNELS_RGB)
        refuse(path, "it does not hold two components; if it holds x, y and z, its decoder is "
                     "normalize(texel.rgb * 2.0 - 1.0)");
    return layout == CHANNELS_RA                                    ? NPK_TARGET_TEXTURE_RA
           : layout == CHANNELS_AG                                  ? NPK_TARGET_TEXTURE_AG
           : load_texture_header(container, path).format->is_signed ? NPK_TARGET_TEXTURE_SNORM
                                                                    : NPK_TARGET_TEXTURE;
}

static int run(const arguments *given) {
    const char *formula = flag_value(given, "formula");
    if (!formula == !given->operand_count)
        stop("give either a SPEC or --formula FILE");
    if (flag_value(given, "kit")) {
        print_plugin_c(required_flag(given, "formula"), flag_value(given, "kit"));
        return EXIT_SUCCESS;
    }
    npk_shader_options options = {.size = sizeof options,
                                  .language = language_named(required_flag(given, "lang")),
                                  .target = target_named(flag_value(given, "target")),
                                  .prefix = flag_value(given, "prefix"),
                                  .tangent_bits = tangent_bits_flag(given, "tangent-bits")};
    const texture_container *container = formula ? NULL : format_of(given->operands[0])->container;
    if (container ? options.target : flag_value(given, "codec") != NULL)
        stop("%s", container ? "--target is not for a texture" : "--codec is for a texture");
    if (container)
        options.target = target_of_texture(container, given->operands[0]);
    char *text;
    npk_error error;
    npk_status status;
    if (formula) {
        char *source = read_formula_text(formula);
        status = npk_shader_formula(&text, source, formula, &options, &error);
        free(source);
    } else {
        coding codes = coding_from(given);
        options.tangent_bits = codes.tangent_bits;
        status = npk_shader_text_with(&text, codes.codec, &options, &error);
        close_coding(&codes);
    }
    if (status != NPK_OK)
        stop("%s", error.message);
    fputs(text, stdout);
    npk_shader_free(text);
    return EXIT_SUCCESS;
}

static const flag flags[] = {
    {.name = "lang", .value = "LANG", .help = "glsl (3.30 and ES 3.00 on), hlsl, wgsl, msl or c"},
    {.name = "prefix",
     .value = "P",
     .help = "starts every name (default npk_; in C, the codec's name)"},
    {.name = "target",
     .value = "FORMAT",
     .help = "rgb10a2: 20 bits in R and G, and up to 10 more in B"},
    {.name = "tangent-bits", .value = "N", .help = "add tangent frames, with N bits for the angle"},
    {.name = "codec", .value = "SPEC", .help = "a texture's plugin, if it is not in the INI"},
    {.name = "formula",
     .value = "FILE",
     .help = "in place of SPEC: a .glsl file, as C for a plugin"},
    {.name = "kit", .value = "DIR", .help = "with --formula: as a whole plugin, for its Makefile"},
    {0},
};

const command shader_command = {
    .name = "shader",
    .usage = "SPEC|FILE --lang glsl|hlsl|wgsl|msl|c [OPTION]...",
    .summary = "Print a codec as a shader or a C header, with its options baked in",
    .details = "FILE is an index or a baked map, and stands for the codec that it records.\n"
               "For a .dds or .ktx2 texture, only npk_from_texture is defined, to decode a texel.\n"
               "A shader defines npk_pack and npk_unpack for integer codes, and npk_to_target\n"
               "and npk_from_target for the render target that its first comment names.\n"
               "The header, for C99, C++ and CUDA, defines NAME_pack and NAME_unpack.\n"
               "With --tangent-bits, both also define pack_frame and unpack_frame.",
    .example = "normpack shader oct:bits=32,storage=unorm --lang glsl --prefix oct_ > oct.glsl",
    .flags = flags,
    .most_operands = 1,
    .run = run,
};
