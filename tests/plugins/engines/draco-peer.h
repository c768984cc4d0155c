/* Draco's OctahedronToolBox, for C. A code is s, then t, in `width` bits each. */
#ifndef NORMPACK_TESTS_ENGINES_DRACO_PEER_H
#define NORMPACK_TESTS_ENGINES_DRACO_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

#include <tools/base/sphere.h>

uint32_t draco_pack(normal n, uint32_t width);
normal draco_unpack(uint32_t code, uint32_t width);
/* The one that Draco writes, of the codes that mean the same normal. */
uint32_t draco_canonical(uint32_t code, uint32_t width);

#ifdef __cplusplus
}
#endif

#endif
