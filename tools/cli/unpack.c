#include "convert.h"
#include "source.h"

static int run(const arguments *given) { return convert(given, "codec", NULL); }

const command unpack_command = {
    .name = "unpack",
    .usage = "[--codec SPEC [--tangent-bits N] | --index FILE] IN -o OUT [--flip-y]",
    .summary = "Unpack codes into normals or a normal map",
    .details = "A .png from pack needs neither, and nor does a .dds or .ktx2 texture.\n"
               "Frames are written as nx ny nz tx ty tz w, to .f32, .npy or text.",
    .formats = READ_CODES | WRITE_NORMALS,
    .example = "normpack unpack --codec oct:bits=16 normals.bin -o normals.f32",
    .flags = (const flag[]){{.name = "codec", .value = "SPEC", .help = "the codec of the input"},
                            READ_TANGENT_BITS_FLAG,
                            READ_INDEX_FLAG,
                            OUTPUT_FLAG,
                            STRICT_FLAG,
                            SPARE_FLAG,
                            NO_SPARE_FLAG,
                            FLIP_Y_FLAG,
                            WIDTH_FLAG,
                            {.name = "depth",
                             .value = "BITS",
                             .help = "of a PNG's channels: 8, or 16 (the default)"},
                            TEXTURE_READING_FLAGS,
                            {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
