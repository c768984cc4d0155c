/* The normals of meshes, each in its own space; none is ever computed. Stored codes rest on their
 * default order, which is that of assimp 5.2 and never changes: docs/reference/files.md gives it.
 */
#ifndef NORMPACK_FORMATS_MESH_H
#define NORMPACK_FORMATS_MESH_H

#include <tools/formats/io/input.h>

#define NO_NORMALS_PROBLEM "the mesh has no normals; export it with them"
#define NO_TANGENTS_PROBLEM                                                                        \
    "the mesh has no tangents; export it with them, or leave out --tangent-bits"
/* Takes two size_t and a name. */
#define SOME_TANGENTS_PROBLEM                                                                      \
    "tangents are missing from %zu of its %zu parts, the first in the mesh \"%.200s\"; export "    \
    "them all with tangents"
#define DAMAGED_MESH "the mesh is truncated or damaged: "
/* Takes two size_t and a name. */
#define BARE_MESHES_WARNING                                                                        \
    "leaving out %zu of %zu meshes, which have no normals; the first is \"%.200s\""

enum { LARGEST_MESH_GIB = 2 }; /* of a file that must fit in memory */

normal_reader read_gltf, read_obj, read_ply, read_stl;

/* These need assimp (HAVE_ASSIMP); without it they stop and say so. */
normal_reader read_fbx, read_gltf_1;
/* Sends the normals or frames of a GLB that holds one Draco primitive. */
void decode_draco(const normal_source *source, file_contents glb, const sink *to);

#endif
