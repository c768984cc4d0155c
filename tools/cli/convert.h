/* What pack, unpack and transcode share: read, unpack, flip, pack and write, a run at a time. */
#ifndef NORMPACK_CLI_CONVERT_H
#define NORMPACK_CLI_CONVERT_H

#include <tools/formats/formats.h>

#include "cli.h"

#define OUTPUT_FLAG                                                                                \
    { .name = "output", .value = "OUT", .help = "the file to write; - prints text" }
#define STRICT_FLAG                                                                                \
    { .name = "strict", .help = "on any warning, exit 1 and write no file" }
#define ALLOW_OUTSIDE_FLAG                                                                         \
    { .name = "allow-outside", .help = "go on though over 1% is outside the codec's domain" }
#define SPARE_FLAG                                                                                 \
    { .name = "spare", .help = "the codec's spare code stands for no normal (zero or NaN)" }
#define NO_SPARE_FLAG                                                                              \
    { .name = "no-spare", .help = "read the spare code as a normal, like any other code" }
#define FLIP_Y_FLAG                                                                                \
    { .name = "flip-y", .help = "negate y: DirectX green to OpenGL green, or back" }
#define READ_INDEX_FLAG                                                                            \
    { .name = "index", .value = "FILE", .help = "the index from pack, in place of the codec" }
#define READ_TANGENT_BITS_FLAG                                                                     \
    {                                                                                              \
        .name = "tangent-bits", .value = "N",                                                      \
        .help = "the input is frames, packed with N bits of angle"                                 \
    }
#define WIDTH_FLAG                                                                                 \
    { .name = "width", .value = "N", .help = "read a raw input as an image, N texels wide" }

/* The flags that name the codecs of the input and the output; NULL means normals. Returns the exit
 * status. */
int convert(const arguments *given, const char *from_flag, const char *to_flag);

#endif
