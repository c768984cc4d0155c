/* A part of a mesh as whole arrays, the way that glTF, Draco and assimp hold one. */
#ifndef NORMPACK_FORMATS_MESH_ARRAYS_H
#define NORMPACK_FORMATS_MESH_ARRAYS_H

#include "mesh.h"

typedef enum { NORMALS, TANGENTS, POSITIONS, ATTRIBUTE_COUNT } attribute;

static inline size_t axes_of(attribute which) { return which == TANGENTS ? 4 : 3; }

/* An array is NULL where the part lacks it, or where it is not wanted. */
typedef struct {
    size_t count, triangle_count;
    float *values[ATTRIBUTE_COUNT];
    triangle *triangles;
} mesh_arrays;

static inline bool is_wanted(const mesh_model *mesh, attribute which) {
    return which == NORMALS || (which == TANGENTS ? mesh->wants_tangents : mesh->geometry != NULL);
}

/* Adds them as a whole part, ends it, and frees them. */
void add_arrays(mesh_model *mesh, mesh_arrays *arrays, mesh_part *part);

#endif
