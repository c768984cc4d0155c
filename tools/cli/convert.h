/* What pack, unpack and transcode share: read, unpack, flip, pack and write, a run at a time. */
#ifndef NORMPACK_CLI_CONVERT_H
#define NORMPACK_CLI_CONVERT_H

#include <normpack/normpack.h>

#include "cli.h"

#define OUTPUT_FLAG                                                                                \
    { .name = "output", .value = "OUT", .help = "the file to write; - prints text" }
#define STRICT_FLAG                                                                                \
    { .name = "strict", .help = "exit 1 and write no file if a normal is bad or out of domain" }
#define FLIP_Y_FLAG                                                                                \
    { .name = "flip-y", .help = "negate y: DirectX green to OpenGL green, or back" }
#define WIDTH_FLAG                                                                                 \
    { .name = "width", .value = "N", .help = "read a raw input as an image, N texels wide" }

/* The input holds codes of `from`, and the output codes of `to`; NULL means normals. Closes both
 * codecs, and returns the exit status. */
int convert(const arguments *given, npk_codec *from, npk_codec *to);

#endif
