/* What is left to assimp: FBX and glTF 1. */
#ifndef NORMPACK_FORMATS_MESH_ASSIMP_H
#define NORMPACK_FORMATS_MESH_ASSIMP_H

#include "mesh.h"

/* From these bytes of an FBX, or with NULL from the mesh's path. */
void import_with_assimp(mesh_model *mesh, const char *fbx, size_t size);

#endif
