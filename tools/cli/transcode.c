#include "convert.h"

static int run(const arguments *given) { return convert(given, "from", "to"); }

const command transcode_command = {
    .name = "transcode",
    .usage = "[--from SPEC | --index FILE] --to SPEC IN -o OUT [--strict] [--flip-y]",
    .summary = "Convert the codes of one codec into those of another",
    .details = "A .png from pack names its own codec. The errors of the two codecs add up.\n"
               "Frames stay frames, with the same bits of angle unless --to-tangent-bits is given.",
    .formats = READ_CODES | WRITE_CODES,
    .example = "normpack transcode --from cesium --to meshopt tile.bin -o mesh.bin",
    .flags =
        (const flag[]){
            {.name = "from", .value = "SPEC", .help = "the codec of the input"},
            {.name = "to", .value = "SPEC", .help = "the codec of the output"},
            READ_TANGENT_BITS_FLAG,
            {.name = "to-tangent-bits",
             .value = "N",
             .help = "the output's bits of angle (default: the input's)"},
            READ_INDEX_FLAG,
            {.name = "write-index", .value = "FILE", .help = "also write the index of the output"},
            OUTPUT_FLAG,
            STRICT_FLAG,
            ALLOW_OUTSIDE_FLAG,
            SPARE_FLAG,
            NO_SPARE_FLAG,
            FLIP_Y_FLAG,
            WIDTH_FLAG,
            {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
