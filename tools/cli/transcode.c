#include <tools/formats/baked.h>
#include <tools/formats/codes.h>

#include "convert.h"

static int run(const arguments *given) {
    const char *spec = required_flag(given, "to"), *out = required_flag(given, "output");
    npk_codec *from = open_input_codec(given->operands[0], flag_value(given, "from"), "from");
    return convert(given, from, open_codec_for(out, spec));
}

const command transcode_command = {
    .name = "transcode",
    .usage = "--from SPEC --to SPEC IN -o OUT [--strict] [--flip-y]",
    .summary = "Convert the codes of one codec into those of another",
    .details = "IN and OUT are raw codes (.bin), text (.txt or -), or a .png as pack writes it,\n"
               "which needs no --from. The errors of the two codecs add up.",
    .example = "normpack transcode --from cesium --to meshopt tile.bin -o mesh.bin",
    .flags = (const flag[]){{.name = "from", .value = "SPEC", .help = "the codec of the input"},
                            {.name = "to", .value = "SPEC", .help = "the codec of the output"},
                            OUTPUT_FLAG,
                            STRICT_FLAG,
                            FLIP_Y_FLAG,
                            WIDTH_FLAG,
                            {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
