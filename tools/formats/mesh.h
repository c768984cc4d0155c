/* The vertex normals of a glTF, OBJ, PLY, FBX or STL file: each mesh once, in its own space.
 * Without assimp (HAVE_ASSIMP), this stops and says so. */
#ifndef NORMPACK_FORMATS_MESH_H
#define NORMPACK_FORMATS_MESH_H

#include "formats.h"

void read_mesh(const char *path, const sink *to);

#endif
