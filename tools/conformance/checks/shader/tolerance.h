/* How far a shader may stray from the C code. docs/reference/shaders.md derives the numbers. */
#ifndef NORMPACK_CHECK_TOLERANCE_H
#define NORMPACK_CHECK_TOLERANCE_H

#include <stdbool.h>

#include <tools/base/accuracy.h>

#define BASE_TOLERANCE_DEG 1e-4
#define LENGTH_TOLERANCE 2e-6

/* In degrees: the base, or more where the codec's own decoder magnifies a rounding beyond it. */
double decode_tolerance(const npk_codec *codec, uint32_t code);

/* In degrees, for a frame's tangent. */
double tangent_tolerance(uint32_t tangent_bits);

/* What the guard makes of it. */
normal guarded(const npk_codec *codec, normal n);

/* Whether `got` is as good a code for the unit normal n as the C code's, `expected`: the two tie,
 * or it is what the C code gives for a normal within rounding of n. */
bool is_as_good(const npk_codec *codec, normal n, uint32_t got, uint32_t expected);

/* Whether `got` is as near to n as rounding its components up or down can leave it. For the
 * standard quantizer in fixed point. */
bool is_within_a_step(const npk_codec *codec, normal n, uint32_t got);

#endif
