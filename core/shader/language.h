/* The language that shader.h describes: holding a source to it, and writing it as GLSL or HLSL. */
#ifndef NORMPACK_SHADER_LANGUAGE_H
#define NORMPACK_SHADER_LANGUAGE_H

#include "buffer.h"

/* Adds `source` as ASCII with LF line ends, and a blank line after it. */
void npks_add_cleaned(npks_buffer *to, const char *source);

/* Finds what a GLSL compiler would take but HLSL lacks, and whether both of the functions named in
 * `required` are there. The rest is left to the compiler. */
npk_status npks_check_source(const char *source, const char *const required[2], const char *codec,
                             npk_error *error);

void npks_add_translated(npks_buffer *to, const char *source, uint32_t language,
                         const char *prefix);

#endif
