#include <tools/formats/codes.h>

#include "convert.h"

static int run(const arguments *given) {
    required_flag(given, "output");
    return convert(given, open_input_codec(given->operands[0], flag_value(given, "codec"), "codec"),
                   NULL);
}

const command unpack_command = {
    .name = "unpack",
    .usage = "[--codec SPEC] IN -o OUT [--flip-y]",
    .summary = "Unpack codes into normals or a normal map",
    .details = "IN is raw codes (.bin), text (.txt or -), or a .png from pack, which needs no\n"
               "--codec. OUT is raw xyz floats (.f32), text (.txt .csv .tsv or -), or a normal\n"
               "map (.png .exr).",
    .example = "normpack unpack --codec oct:bits=16 normals.bin -o normals.f32",
    .flags = (const flag[]){{.name = "codec", .value = "SPEC", .help = "the codec of the input"},
                            OUTPUT_FLAG,
                            FLIP_Y_FLAG,
                            WIDTH_FLAG,
                            {.name = "depth",
                             .value = "BITS",
                             .help = "of a PNG's channels: 8, or 16 (the default)"},
                            {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
