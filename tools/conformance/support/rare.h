/* Inputs that the contract allows, but that ordinary normals never lead to. */
#ifndef NORMPACK_CHECK_RARE_H
#define NORMPACK_CHECK_RARE_H

#include "subject.h"

/* Within the layout, with half of the fields at or beside an end, the middle or infinity. */
uint32_t rare_code(const npk_codec *codec, uint64_t *seed);

/* Finite, and of any size. */
float rare_component(uint64_t *seed);

bool takes_any_length(const npk_codec *codec); /* and the core makes use of it */

/* The normal at another length that the guard passes on to this codec. */
normal stretched(const npk_codec *codec, normal n, uint64_t *seed);

/* Normals within a few ulps of the border between two codes, where ties are settled and where the
 * last bit of a sum decides. `count` is a multiple of 4, and at most BORDER_MAX. */
enum { BORDER_MAX = 2048 };
void border_normals(normal *normals, size_t count, const npk_codec *codec, uint64_t seed);

#endif
