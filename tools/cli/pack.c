#include <tools/formats/baked.h>
#include <tools/formats/normals.h>

#include "convert.h"

static int run(const arguments *given) {
    const char *spec = required_flag(given, "codec");
    return convert(given, NULL, open_codec_for(required_flag(given, "output"), spec));
}

const command pack_command = {
    .name = "pack",
    .usage = "--codec SPEC IN -o OUT [--strict] [--flip-y]",
    .summary = "Pack the normals of a mesh, a normal map or a list into codes",
    .details = "IN is a mesh (.gltf .glb .obj .ply .fbx .stl), a normal map (.png .exr), raw xyz\n"
               "floats (.f32) or text (.txt .csv .tsv, or - for the standard input).\n"
               "OUT is raw codes (.bin), text (.txt or -), or a .png with the codes in red and\n"
               "green and the spec inside; there the default storage is unorm.",
    .example = "normpack pack --codec oct:bits=16 model.glb -o normals.bin",
    .flags = (const flag[]){{.name = "codec", .value = "SPEC", .help = "the codec to pack with"},
                            OUTPUT_FLAG,
                            STRICT_FLAG,
                            FLIP_Y_FLAG,
                            WIDTH_FLAG,
                            LAYER_FLAG,
                            RANGE_FLAG,
                            {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
