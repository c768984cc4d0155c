#include "convert.h"
#include "source.h"

static int run(const arguments *given) { return convert(given, NULL, "codec"); }

const command pack_command = {
    .name = "pack",
    .usage = "--codec SPEC [--tangent-bits N] IN -o OUT [--index FILE] [--strict]",
    .summary = "Pack the normals of a mesh, a normal map or a list into codes",
    .details = "A .png as OUT has the codes in red and green and the spec inside; there the\n"
               "default storage is unorm. Raw codes keep their meaning through --index.\n"
               "With --tangent-bits, each code is a frame: a normal, a tangent and a sign, from\n"
               "glTF, FBX, or rows of nx ny nz tx ty tz w in .f32, .npy or text.",
    .formats = READ_NORMALS | WRITE_CODES,
    .example = "normpack pack --codec oct:bits=16 model.glb -o normals.bin",
    .flags = (const flag[]){{.name = "codec", .value = "SPEC", .help = "the codec to pack with"},
                            {.name = "tangent-bits",
                             .value = "N",
                             .help = "pack frames, with N bits for the tangent's angle"},
                            OUTPUT_FLAG,
                            {.name = "index",
                             .value = "FILE",
                             .help = "also write JSON: the spec, and which codes are each mesh's"},
                            ORDER_FLAG,
                            STRICT_FLAG,
                            ALLOW_OUTSIDE_FLAG,
                            SPARE_FLAG,
                            FLIP_Y_FLAG,
                            WIDTH_FLAG,
                            READING_FLAGS,
                            {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
