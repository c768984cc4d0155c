#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include <normpack/shader.h>

#include "cli.h"
#include <tools/base/catalog.h>

static uint32_t language_named(const char *name) {
    if (strcasecmp(name, "glsl") == 0)
        return NPK_LANGUAGE_GLSL;
    if (strcasecmp(name, "hlsl") == 0)
        return NPK_LANGUAGE_HLSL;
    stop("--lang is glsl (which serves GLSL ES too) or hlsl, not \"%s\"", name);
}

static int run(const arguments *given) {
    const uint32_t language = language_named(required_flag(given, "lang"));
    npk_codec *codec = open_codec(given->operands[0]);
    char *text;
    npk_error error;
    const npk_status status =
        npk_shader_text(&text, codec, language, flag_value(given, "prefix"), &error);
    npk_codec_close(codec);
    if (status != NPK_OK)
        stop("%s", error.message);
    fputs(text, stdout);
    npk_shader_free(text);
    return EXIT_SUCCESS;
}

static const flag flags[] = {
    {.name = "lang", .value = "LANG", .help = "glsl (3.30 and later, ES 3.00 and later) or hlsl"},
    {.name = "prefix", .value = "P", .help = "starts every name in the snippet (default npk_)"},
    {0},
};

const command shader_command = {
    .name = "shader",
    .usage = "SPEC --lang glsl|hlsl [--prefix P]",
    .summary = "Print a codec as GLSL or HLSL, with its options baked in",
    .details = "The snippet defines npk_pack and npk_unpack for integer codes, and npk_to_target\n"
               "and npk_from_target for the render target that its first comment names.",
    .example = "normpack shader oct:bits=32,storage=unorm --lang glsl --prefix oct_ > oct.glsl",
    .flags = flags,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
