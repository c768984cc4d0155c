/* The arguments that say how to read a file of normals, or what codes mean. */
#ifndef NORMPACK_CLI_SOURCE_H
#define NORMPACK_CLI_SOURCE_H

#include <tools/formats/io/coding.h>

#include "cli.h"

/* clang-format off */
#define TEXTURE_READING_FLAGS                                                                      \
    {"level", "N", "the mip level of a texture (default 0)", false},                               \
    {"channels", "rgb|rg|ag|ra", "where a map has x and y; all but rgb rebuild z", false},         \
    {"gamma", "linear|srgb|darkened", "the colour correction to undo in a map, if any", false},    \
    {"background", "flat|keep", "what to make of a map's transparent or black texels", false}
#define READING_FLAGS                                                                              \
    TEXTURE_READING_FLAGS,                                                                         \
    {"layer", "NAME", "the layer of an EXR that holds the normals", false},                        \
    {"range", "signed|unsigned", "whether floats run from -1 or from 0 to 1", false},              \
    {"columns", "A,B,C", "the normal's columns in text, by name or by number from 1", false}
#define ORDER_FLAG                                                                                 \
    {"order", "scene|file", "a mesh's normals as its scene uses them (default), or as stored", false}
/* clang-format on */

/* 0 if it is absent. */
uint32_t tangent_bits_flag(const arguments *given, const char *name);

/* For the first operand. */
normal_source source_from(const arguments *given);
/* Where a spec may stand: whether this is an index, or has the name of a format of ours. */
bool names_file(const char *operand);
/* For a first operand that is a spec, an index, or a file whose format has a read_spec. */
coding coding_from(const arguments *given);

/* For a map: it faces +z, unless the spec says otherwise. */
npk_codec *open_map_codec(const char *spec);
/* For a first operand that is a texture: the codec that it records, which the option `flag` may
 * confirm or give the plugin of. In another tool's file, that option's, or plain x and y. */
npk_codec *open_texture_codec(const arguments *given, const char *flag);

#endif
