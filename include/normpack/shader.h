/* A codec as shader source. Hosts link libnormpack-shader (pkg-config: normpack-shader) and read
 * the first half of this file. Plugins link nothing and read the second. Valid C99 and C++.
 *
 *     char *snippet;
 *     if (npk_shader_text(&snippet, codec, NPK_LANGUAGE_GLSL, NULL, &error) != NPK_OK)
 *         return complain(error.message);
 *     const char *sources[] = {"#version 330\n", snippet, my_shader};
 *     glShaderSource(shader, 3, sources, NULL);
 *     npk_shader_free(snippet);
 *
 * What normpack.h says of threads, the locale and printing holds here too.
 */
#ifndef NORMPACK_SHADER_H
#define NORMPACK_SHADER_H

#include "normpack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- For hosts --------------------------------------------------------------------------------
 *
 * A snippet is ASCII, needs no uniforms, textures or extensions, and serves any stage. With the
 * spec's options baked in, it defines these four (in each language's own types):
 *
 *     uint npk_pack(vec3 normal);         the code, as the C function writes it
 *     vec3 npk_unpack(uint code);         unused bits are ignored
 *     vec4 npk_to_target(vec3 normal);    what to write to the codec's render target
 *     vec3 npk_from_target(vec4 texel);   takes what sampling that target returns
 *
 * Since 1.2, a codec with a spare code (npk_codec_spare_code) also gets the first two of these,
 * in C too, and the others if its target is unorm:
 *
 *     uint npk_spare_code();              bool npk_is_spare(uint code);
 *     vec4 npk_spare_texel();             bool npk_is_spare_texel(vec4 texel);
 *
 * Normals pass the guard of plugin.h, except that denormals may count as zero. A GPU rounds in its
 * own way: a normal on the border of two codes may get either, and decoded floats may differ from
 * C's in their last bits. */

/* Desktop 3.30 and later, and ES 3.00 and later. The snippet has no #version line, and sets the
 * default precision of float and int to highp. */
#define NPK_LANGUAGE_GLSL 1u
/* Shader model 4 and later. */
#define NPK_LANGUAGE_HLSL 2u
/* WebGPU's language, with no extension. */
#define NPK_LANGUAGE_WGSL 3u
/* The Metal Shading Language. The snippet includes <metal_stdlib>, and opens no namespace. */
#define NPK_LANGUAGE_MSL 4u
/* A header for C99, C++ and CUDA (host and device) that needs only the standard library. In place
 * of the four functions it has these two, and its default prefix is the codec's name and '_':
 *
 *     uint32_t NAME_pack(const float normal[3]);
 *     void NAME_unpack(uint32_t code, float normal[3]);
 *
 * It rounds each operation to float by itself, and treats denormals as the library does. So where
 * a plugin's shader and C code do the same operations, the bits are the same. That needs the
 * default floating-point state and no -ffast-math; and -ffp-contract=off only where an attribute,
 * not a flag, gives the calling function fused multiply-adds. */
#define NPK_LANGUAGE_C 5u

/* The codec has no shader, or none for these options. */
#define NPK_ERROR_NO_SHADER 100

/* Sets *text to the snippet, or to NULL on failure. `prefix` replaces "npk_" in front of every name
 * that the snippet declares, so that several can share a file; NULL keeps it. It is a name (see
 * NPK_NAME_MAX) that starts with a letter but not with "gl_", and has no '-' and no "__".
 *
 * Fails with NPK_ERROR_NO_SHADER; NPK_ERROR_PLUGIN if the plugin's source breaks the rules below;
 * NPK_ERROR_ARGUMENT; or NPK_ERROR_MEMORY. Later releases may word a snippet differently. */
NPK_API npk_status npk_shader_text(char **text, const npk_codec *codec, uint32_t language,
                                   const char *prefix, npk_error *error);

/* NULL does nothing. */
NPK_API void npk_shader_free(char *text);

/* Render target formats: unorm unless named otherwise, and never sRGB. */
#define NPK_TARGET_R8 1u
#define NPK_TARGET_RG8 2u
#define NPK_TARGET_RGBA8 3u
#define NPK_TARGET_RG16 4u
#define NPK_TARGET_RGB10_A2 5u
#define NPK_TARGET_RG8_SNORM 6u
#define NPK_TARGET_RGBA8_SNORM 7u
#define NPK_TARGET_RG16_SNORM 8u
#define NPK_TARGET_RG16F 9u

/* Since 1.2, these ask for the decoder of a texture from texture.h, and for nothing else:
 *
 *     vec3 npk_from_texture(vec4 texel);   takes what sampling it returns, filtered or not
 *     void NAME_from_texture(const float texel[4], float normal[3]);   in C */
#define NPK_TARGET_TEXTURE 10u       /* unsigned, with the components in red and green */
#define NPK_TARGET_TEXTURE_SNORM 11u /* signed */
#define NPK_TARGET_TEXTURE_RA 12u    /* ASTC */
#define NPK_TARGET_TEXTURE_AG 13u    /* DXT5nm */

/* The NPK_TARGET_* that npk_to_target and npk_from_target are for. A texel's bytes are the code's,
 * so codes from npk_pack upload as they are; alpha is free for other data unless the code reaches
 * into it. If the code's fields match the channels of one of these formats, it is that one.
 * Otherwise it is R8, RG8 or RGBA8 with a byte in each channel: never filter or blend those. */
NPK_API uint32_t npk_shader_target(const npk_codec *codec);

/* Zero it, then set `size` to its sizeof. */
typedef struct npk_shader_options {
    uint32_t size;
    uint32_t language; /* NPK_LANGUAGE_* */
    /* 0 for the codec's own, or an NPK_TARGET_TEXTURE*. Or, but not in C, NPK_TARGET_RGB10_A2, for
     * a code of up to 20 bits, or since 1.2 of 30: R holds its lowest ten bits, G the next, and B
     * any more. npk_to_target gives 0 for the channels that are left, and npk_from_target ignores
     * them. Only unorm fields of ten bits each may be filtered there. */
    uint32_t target;
    const char *prefix; /* NULL for the default */
    /* 0, or as for npk_frame_open, which adds the frames of frame.h to the snippet:
     *
     *     uint npk_pack_frame(vec3 normal, vec4 tangent);
     *     void npk_unpack_frame(uint code, out vec3 normal, out vec4 tangent);
     *
     * The last two are references in MSL, and pointers in WGSL. In C they are:
     *
     *     uint32_t NAME_pack_frame(const float normal[3], const float tangent[4]);
     *     void NAME_unpack_frame(uint32_t code, float normal[3], float tangent[4]); */
    uint32_t tangent_bits;
    uint32_t reserved; /* 0 */
} npk_shader_options;

/* As npk_shader_text. A target that cannot hold the codes is NPK_ERROR_ARGUMENT, and so are tangent
 * bits that do not fit. Since 1.1. */
NPK_API npk_status npk_shader_text_with(char **text, const npk_codec *codec,
                                        const npk_shader_options *options, npk_error *error);

/* For npk_shader_count_ops alone: the code as a number, in any integer target or buffer. */
#define NPK_TARGET_INTEGER 100u

/* Counts the scalar operations of npk_to_target, with its guard, and of npk_from_target, for a
 * `target` as in npk_shader_options; for NPK_TARGET_INTEGER, of npk_pack and npk_unpack. The counts
 * come from the source, so they are the same on every machine, and only a guide to a GPU's time.
 *
 * An operator, a conversion or a built-in function is one for each component, or the few that a GPU
 * makes of it. A product that is added to is one in all. Constants, swizzles, bit casts and a
 * float's abs and minus are free. A branch costs its dearer side. A `for` that counts up by one
 * between constants costs all its rounds, and any other loop one.
 *
 * Fails as npk_shader_text_with does. Since 1.2. */
NPK_API npk_status npk_shader_count_ops(uint32_t *encode, uint32_t *decode, const npk_codec *codec,
                                        uint32_t target, npk_error *error);

/* Translates a formula that has no plugin yet into the C to build one from. `source` defines
 * $encode and $decode as below, and reads none of the constants that come from a spec. `name`
 * stands for it in errors, which are "NAME:LINE:COLUMN: ..." and NPK_ERROR_PLUGIN. The language
 * must be NPK_LANGUAGE_C, and the default prefix is "formula_". The header has no guard, mirror or
 * quantizer; compile it with -ffp-contract=off for the same bits everywhere. It defines these, and
 * with two components writes 0 to the third and never reads it:
 *
 *     enum { formula_component_count = 2 or 3 };
 *     void formula_to_components(const float normal[3], float components[3]);
 *     void formula_from_components(const float components[3], float normal[3]);
 *
 * Since 1.1. */
NPK_API npk_status npk_shader_formula(char **text, const char *source, const char *name,
                                      const npk_shader_options *options, npk_error *error);

/* ---- For plugins ------------------------------------------------------------------------------
 *
 * Return an npk_shader from npk_instance.extension. Its source is the formula alone, in the
 * plugin's own frame: the library adds `facing`, the guard, the standard quantizer with its
 * `precise` search, and the four functions above. With the standard quantizer, define
 *
 *     vec2 $encode(vec3 normal);       as npk_encoder; with three components, vec3 for vec2
 *     vec3 $decode(vec2 components);   as npk_decoder, for any value that the storage holds
 *
 * and with a quantizer of your own, each whole way in one step, honouring `precise`:
 *
 *     uint $to_code(vec3 normal);
 *     vec3 $from_code(uint code);      for any code within the layout
 *
 * A texture's decoder needs $decode in either case.
 *
 * Start every name declared outside a function with `$`, which becomes the host's prefix. What the
 * four functions do not need is left out. Names that start with $std_ are the library's, and it
 * declares these for you:
 *
 *     const int $bits, $storage;       as in npk_request
 *     const bool $precise;
 *     const TYPE $option_NAME;         each of the scheme's own, with '_' for '-': a bool, a float,
 *                                      or an int, which for a choice is its index
 *
 * THE LANGUAGE is this part of GLSL ES 3.00:
 *   - The types void, bool, int, uint, float, vecN, ivecN and uvecN, and arrays of them. Constants,
 *     and functions with in, out and inout parameters. Operators and statements.
 *   - The built-in functions abs, acos, asin, atan, ceil, clamp, cos, cross, distance, dot, exp,
 *     exp2, floatBitsToInt, floatBitsToUint, floor, fract, intBitsToFloat, inversesqrt, length,
 *     log, log2, max, min, mix, normalize, pow, roundEven, sign, sin, sqrt, step, tan, trunc and
 *     uintBitsToFloat. Many GPUs' trigonometry is too coarse for `normpack check`. Since 1.2, a
 *     function $builtin_NAME takes NAME's later calls, unless they are constant. A formula project
 *     gets polynomials for the trigonometry in that way.
 *   - No preprocessor, structs, matrices, precision qualifiers, variables outside functions, ^^,
 *     stpq swizzles or .length(). No == or != between vectors, no array as a function's result, no
 *     constructor that drops part of its last of several arguments. && || and ?: may evaluate both
 *     sides.
 *   - Types are checked as in GLSL ES, where nothing converts by itself.
 *   - Brackets, operators, statements and calls nest at most 200 deep. An array has at most 65536
 *     elements, and a translation may take 128 MiB.
 * An error names its line and column. Comments are passed on. CRLF line ends and a UTF-8 byte
 * order mark do no harm. */
#define NPK_EXTENSION_SHADER "npk.shader/1"

/* Declares `const TYPE $NAME` ahead of the source, or with a `length` above 0 an array of them.
 * `type` is "float", "int", "uint", "vecN", "ivecN" or "uvecN". `values` are that many finite
 * floats, int32_t or uint32_t, tightly packed. Everything is copied before the call returns. */
typedef void npk_shader_define(void *context, const char *type, const char *name, size_t length,
                               const void *values);

typedef struct npk_shader {
    uint32_t size;
    const char *source;
    /* Called for each snippet, from any thread; may be NULL. Hands the C code's tables to `define`,
     * with `context`, and returns NULL. Or returns why no shader can serve this request, as a
     * static string. */
    const char *(*prepare)(const void *state, const npk_request *request, npk_shader_define *define,
                           void *context);
} npk_shader;

#ifdef __cplusplus
}
#endif

#endif
